import CMicrohttpd
import Glibc
import Support

/// libmicrohttpd, with a thread for each connection, so that a slow one holds up no other.
final class Daemon {
    struct Identity {
        /// In PEM.
        let certificate: String
        let key: String
    }

    /// What the callbacks share. None of it changes.
    private final class Shared: @unchecked Sendable {
        let mhd: MHDFunctions
        let connections: Connections
        let isEncrypted: Bool
        let admit: @Sendable (Request) throws -> Admission

        init(
            mhd: MHDFunctions, limits: HTTPLimits, isEncrypted: Bool,
            admit: @escaping @Sendable (Request) throws -> Admission
        ) {
            self.mhd = mhd
            connections = Connections(limits: limits)
            self.isEncrypted = isEncrypted
            self.admit = admit
        }

        static func of(_ context: UnsafeMutableRawPointer?) -> Shared? {
            context.map { Unmanaged<Shared>.fromOpaque($0).takeUnretainedValue() }
        }
    }

    private let shared: Shared
    private let handle: OpaquePointer
    private let secrets: [UnsafeMutablePointer<CChar>?]
    private let sweeper: Errand<Void>

    /// - Parameter admit: Called on the connection's thread. What it throws is the answer.
    init(
        on listener: Listener, identity: Identity?, limits: HTTPLimits,
        admit: @escaping @Sendable (Request) throws -> Admission
    ) throws(Failure) {
        var mhd: MHDFunctions = MHDFunctions()
        if let reason = shelf_load_mhd(&mhd) {
            throw Failure("serve", lacking: "libmicrohttpd", String(cString: reason), package: "libmicrohttpd12")
        }
        let shared: Shared = Shared(mhd: mhd, limits: limits, isEncrypted: identity != nil, admit: admit)
        let sweeper: Errand<Void> = try Errand {
            while true {
                try Cancellation.sleep(seconds: 0.5)
                shared.connections.endThoseOverdue()
            }
        }
        let secrets: [UnsafeMutablePointer<CChar>?] = [identity?.certificate, identity?.key].map {
            $0.flatMap { strdup($0) }
        }
        // Its own limit is higher, since a connection that has given way takes a moment to end.
        let options: ShelfDaemonOptions = ShelfDaemonOptions(
            socket: fcntl(listener.socket.number, F_DUPFD_CLOEXEC, 0), connections: UInt32(limits.connections + 128),
            idleSeconds: UInt32(limits.idleSeconds), headerBytes: limits.headerBytes, certificate: secrets[0],
            key: secrets[1])
        let started: OpaquePointer? = BackgroundThread.withoutSignals {
            shelf_start_daemon(
                &mhd, options, Unmanaged.passUnretained(shared).toOpaque(), Self.onRequest, Self.onCompletion,
                Self.onConnection)
        }
        guard let started else {
            for secret in secrets { free(secret) }
            throw identity == nil
                ? Failure(.program, "serve", because: "libmicrohttpd did not start", remedy: "Try again.")
                : Failure(
                    .invalid, "serve", because: "the certificate and the key were not accepted",
                    remedy: "Give two PEM files that belong together, and a key that has no passphrase.")
        }
        self.shared = shared
        self.secrets = secrets
        self.sweeper = sweeper
        handle = started
    }

    /// It waits for the requests that are being answered.
    deinit {
        shared.mhd.MHD_stop_daemon(handle)
        for secret in secrets { free(secret) }
    }

    /// It is called for the head, for each piece of the body, and once more for the answer.
    private static let onRequest: MHD_AccessHandlerCallback = { context, handle, path, method, _, piece, size, slot in
        guard let shared = Shared.of(context), let handle, let path, let method, let size, let slot else {
            return shelf_mhd_no
        }
        let connection: Connection = Connection(mhd: shared.mhd, handle: handle)
        guard let exchange = slot.pointee.map({ Unmanaged<Exchange>.fromOpaque($0).takeUnretainedValue() }) else {
            var request: Request = connection.request(method: String(cString: method), path: String(cString: path))
            request.isEncrypted = shared.isEncrypted
            do {
                let exchange: Exchange = try Exchange(request, shared.admit(request))
                slot.pointee = Unmanaged.passRetained(exchange).toOpaque()
                if exchange.isUpload { shared.connections.set(connection.socket, isAwaited: false) }
                return shelf_mhd_yes
            } catch {
                // An answer to the head alone ends the connection, so no body is read.
                return connection.send(Response(error))
            }
        }
        guard size.pointee == 0 else {
            defer { size.pointee = 0 }
            return exchange.take(UnsafeRawBufferPointer(start: piece, count: size.pointee))
                ? shelf_mhd_yes : shelf_mhd_no
        }
        shared.connections.set(connection.socket, isAwaited: !exchange.keepsItsPlace)
        return connection.send(exchange.answer())
    }

    private static let onCompletion: MHD_RequestCompletedCallback = { context, handle, slot, _ in
        if let exchange = slot?.pointee { Unmanaged<Exchange>.fromOpaque(exchange).release() }
        slot?.pointee = nil
        guard let shared = Shared.of(context), let handle else { return }
        shared.connections.set(Connection(mhd: shared.mhd, handle: handle).socket, isAwaited: true)
    }

    private static let onConnection: MHD_NotifyConnectionCallback = { context, handle, _, event in
        guard let shared = Shared.of(context), let handle else { return }
        let socket: Int32 = Connection(mhd: shared.mhd, handle: handle).socket
        event == shelf_mhd_opened ? shared.connections.opened(socket) : shared.connections.closed(socket)
    }
}
