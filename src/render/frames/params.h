/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "render/units.h"

enum frame_edge { EDGE_AUTO, EDGE_CLOSED, EDGE_OPEN, EDGE_WRAP };

struct frame_params {
    struct auto_length basis; /* a share is of the frame's longer side */
    struct auto_length pad;
    enum frame_edge edge;
    int shrink;
};
