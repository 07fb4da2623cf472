/* Linked with celbake's libraries, this shows what loading them costs. */
int main(void)
{
    return 0;
}
