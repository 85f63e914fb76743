#pragma once
#include <microhttpd.h>
#include <netinet/in.h>

#include "../lazy.h"

#define SHELF_MHD_FUNCTIONS(X)                                                                   \
    X(MHD_start_daemon) X(MHD_stop_daemon) X(MHD_get_connection_values) X(MHD_queue_response)    \
    X(MHD_get_connection_info) X(MHD_create_response_from_buffer) X(MHD_add_response_header)     \
    X(MHD_create_response_from_fd_at_offset64) X(MHD_destroy_response)
SHELF_LAZY_LIBRARY(MHDFunctions, shelf_load_mhd, "libmicrohttpd.so.12", SHELF_MHD_FUNCTIONS)

// Swift's names for these depend on the header's version.
static const enum MHD_Result shelf_mhd_yes = MHD_YES;
static const enum MHD_Result shelf_mhd_no = MHD_NO;
static const enum MHD_ValueKind shelf_mhd_arguments = MHD_GET_ARGUMENT_KIND;
static const enum MHD_ValueKind shelf_mhd_cookies = MHD_COOKIE_KIND;
static const enum MHD_ValueKind shelf_mhd_headers = MHD_HEADER_KIND;
static const enum MHD_ResponseMemoryMode shelf_mhd_must_copy = MHD_RESPMEM_MUST_COPY;
static const enum MHD_ConnectionNotificationCode shelf_mhd_opened = MHD_CONNECTION_NOTIFY_STARTED;

typedef struct {
    int socket;
    unsigned connections;
    unsigned idleSeconds;
    size_t headerBytes;
    // In PEM, or both NULL. They must outlast the daemon.
    const char *certificate;
    const char *key;
} ShelfDaemonOptions;

static inline struct MHD_Daemon *shelf_start_daemon(const MHDFunctions *mhd, ShelfDaemonOptions options, void *context,
                                                    MHD_AccessHandlerCallback onRequest,
                                                    MHD_RequestCompletedCallback onCompletion,
                                                    MHD_NotifyConnectionCallback onConnection) {
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
    struct MHD_OptionItem tls[] = {
        {options.key ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, 0, (void *)options.key},
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)options.certificate},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL},
    };
    return mhd->MHD_start_daemon(
        flags | (options.key ? MHD_USE_TLS : 0), 0, NULL, NULL, onRequest, context, MHD_OPTION_LISTEN_SOCKET,
        options.socket, MHD_OPTION_CONNECTION_LIMIT, options.connections, MHD_OPTION_CONNECTION_TIMEOUT,
        options.idleSeconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, options.headerBytes, MHD_OPTION_NOTIFY_COMPLETED,
        onCompletion, context, MHD_OPTION_NOTIFY_CONNECTION, onConnection, context, MHD_OPTION_ARRAY, tls,
        MHD_OPTION_END);
}

static inline int shelf_connection_socket(const MHDFunctions *mhd, struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = mhd->MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    return info ? info->connect_fd : -1;
}

// The client's IPv4 address.
static inline uint32_t shelf_connection_client(const MHDFunctions *mhd, struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = mhd->MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    return info ? ((const struct sockaddr_in *)info->client_addr)->sin_addr.s_addr : 0;
}
