/* The commands. Each gets the arguments after its name, and returns the exit status. */
#pragma once

enum { STATUS_DONE = 0, STATUS_DIFFERENT = 1, STATUS_FAILED = 2 };

int command_render(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_presets(int argc, char **argv);
int command_import(int argc, char **argv);
int command_gallery(int argc, char **argv);
int command_schema(int argc, char **argv);
