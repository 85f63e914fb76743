#pragma once
#include <mosquitto.h>

#include "../lazy.h"

#define SHELF_MOSQUITTO_FUNCTIONS(X)                                                                      \
    X(mosquitto_lib_init) X(mosquitto_new) X(mosquitto_destroy) X(mosquitto_int_option)                   \
    X(mosquitto_username_pw_set) X(mosquitto_tls_set) X(mosquitto_will_set)                               \
    X(mosquitto_disconnect) X(mosquitto_connect_callback_set) X(mosquitto_message_callback_set)           \
    X(mosquitto_subscribe_callback_set) X(mosquitto_log_callback_set) X(mosquitto_subscribe)              \
    X(mosquitto_unsubscribe) X(mosquitto_publish) X(mosquitto_loop) X(mosquitto_socket)                   \
    X(mosquitto_want_write) X(mosquitto_strerror) X(mosquitto_connect_bind_async)
SHELF_LAZY_LIBRARY(MosquittoFunctions, shelf_load_mosquitto, "libmosquitto.so.1", SHELF_MOSQUITTO_FUNCTIONS)
