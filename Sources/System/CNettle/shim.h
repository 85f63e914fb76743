#pragma once
#include <nettle/base64.h>
#include <nettle/md5.h>
#include <nettle/memops.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

// Nettle 4 has dropped the length.
static inline void shelf_sha256_digest(struct sha256_ctx *state, uint8_t *digest) {
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(state, digest);
#else
    sha256_digest(state, SHA256_DIGEST_SIZE, digest);
#endif
}

static inline void shelf_md5_digest(struct md5_ctx *state, uint8_t *digest) {
#if NETTLE_VERSION_MAJOR >= 4
    md5_digest(state, digest);
#else
    md5_digest(state, MD5_DIGEST_SIZE, digest);
#endif
}
