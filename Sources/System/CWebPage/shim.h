#pragma once

// A file of Sources/Server/Page, which is part of the executable.
typedef struct {
    const char *name;
    const unsigned char *start;
    const unsigned char *end;
} WebFile;

// They end with one that has no name.
const WebFile *shelf_web_files(void);
