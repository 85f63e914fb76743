#pragma once
#include <systemd/sd-bus.h>

#include "../lazy.h"

#define SHELF_BUS_FUNCTIONS(X)                                                                            \
    X(sd_bus_open_user) X(sd_bus_close_unref) X(sd_bus_add_object) X(sd_bus_request_name_async)           \
    X(sd_bus_get_fd) X(sd_bus_get_events) X(sd_bus_process) X(sd_bus_send) X(sd_bus_reply_method_error)   \
    X(sd_bus_message_new_method_return) X(sd_bus_message_new_signal) X(sd_bus_message_unref)              \
    X(sd_bus_message_get_interface) X(sd_bus_message_get_member) X(sd_bus_message_get_expect_reply)       \
    X(sd_bus_message_peek_type) X(sd_bus_message_read_basic) X(sd_bus_message_enter_container)            \
    X(sd_bus_message_append_basic) X(sd_bus_message_open_container) X(sd_bus_message_close_container)
SHELF_LAZY_LIBRARY(BusFunctions, shelf_load_bus, "libsystemd.so.0", SHELF_BUS_FUNCTIONS)
