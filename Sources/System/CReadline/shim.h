#pragma once
#include <stdio.h>
#include <readline/history.h>
#include <readline/readline.h>

#include "../lazy.h"

// After Ctrl-D, readline 8.2 would print an empty line after every later line that it reads.
#if RL_READLINE_VERSION >= 0x0802
#define SHELF_READLINE_END_OF_INPUT(X) X(rl_eof_found) X(rl_readline_state)
#else
#define SHELF_READLINE_END_OF_INPUT(X)
#endif

#define SHELF_READLINE_SYMBOLS(X)                                                                                  \
    X(add_history) X(rl_bind_key) X(rl_bind_keyseq) X(rl_bracketed_paste_begin) X(rl_callback_handler_install)     \
    X(rl_callback_handler_remove) X(rl_callback_read_char) X(rl_callback_sigcleanup) X(rl_catch_signals)           \
    X(rl_catch_sigwinch) X(rl_change_environment) X(rl_clear_visible_line) X(rl_delete_text) X(rl_deprep_terminal) \
    X(rl_ding) X(rl_display_match_list) X(rl_end) X(rl_forced_update_display) X(rl_free_line_state)                \
    X(rl_free_undo_list) X(rl_function_of_keyseq) X(rl_get_screen_size) X(rl_initialize) X(rl_insert_text)         \
    X(rl_line_buffer) X(rl_mark) X(rl_newline) X(rl_outstream) X(rl_point) X(rl_prep_terminal) X(rl_readline_name) \
    X(rl_redisplay) X(rl_reset_screen_size) X(rl_resize_terminal) X(rl_set_prompt) X(rl_sort_completion_matches)   \
    X(using_history)                                                                                               \
    SHELF_READLINE_END_OF_INPUT(X)
SHELF_LAZY_LIBRARY(ReadlineSymbols, shelf_load_readline, "libreadline.so.8", SHELF_READLINE_SYMBOLS)

static inline void shelf_forget_end_of_input(ReadlineSymbols readline) {
#if RL_READLINE_VERSION >= 0x0802
    *readline.rl_eof_found = 0;
    *readline.rl_readline_state &= ~RL_STATE_EOF;
#endif
}
