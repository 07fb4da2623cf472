#include "base/utf8.h"

int utf8_length(const unsigned char *c)
{
    if (c[0] < 0x80)
        return 1;
    int length = c[0] < 0xC2 ? 0 : c[0] < 0xE0 ? 2 : c[0] < 0xF0 ? 3 : c[0] < 0xF5 ? 4 : 0;
    int lowest = c[0] == 0xE0 ? 0xA0 : c[0] == 0xF0 ? 0x90 : 0x80;
    int highest = c[0] == 0xED ? 0x9F : c[0] == 0xF4 ? 0x8F : 0xBF;
    for (int i = 1; i < length; i++, lowest = 0x80, highest = 0xBF)
        if (c[i] < lowest || c[i] > highest)
            return 0;
    return length;
}
