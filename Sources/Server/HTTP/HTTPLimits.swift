/// What one client may take of the server. docs/server.md states them.
struct HTTPLimits: Sendable {
    /// Of the address and the headers together.
    var headerBytes: Int = 32 << 10
    var connections: Int = 256
    /// For a request to arrive, from the start of its connection or the last answer. For an upload and an answer, it is
    /// the time without any progress.
    var idleSeconds: Int = 30
}
