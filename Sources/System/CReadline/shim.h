#pragma once
#include <stdio.h>
#include <readline/history.h>
#include <readline/readline.h>

// After Ctrl-D, readline 8.2 would print an empty line after every later line that it reads.
static inline void shelf_forget_end_of_input(void) {
#if RL_READLINE_VERSION >= 0x0802
    rl_eof_found = 0;
    RL_UNSETSTATE(RL_STATE_EOF);
#endif
}
