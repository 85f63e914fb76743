import CMicrohttpd
import Glibc
import Support

/// One of libmicrohttpd's connections, for the length of a callback.
struct Connection {
    private final class Values {
        var pairs: [(String, String)] = []
    }

    /// Glibc has it only for `_GNU_SOURCE`.
    private static let peerHasClosed: Int16 = 0x2000

    let mhd: MHDFunctions
    let handle: OpaquePointer

    var socket: Int32 { withUnsafePointer(to: mhd) { shelf_connection_socket($0, handle) } }

    func request(method: String, path: String) -> Request {
        var request: Request = Request(
            method: method == "HEAD" ? "GET" : method,
            path: path.utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) })
        request.query = Dictionary(values(shelf_mhd_arguments)) { first, _ in first }
        request.cookies = Dictionary(values(shelf_mhd_cookies)) { first, _ in first }
        request.headers = Dictionary(values(shelf_mhd_headers).map { ($0.lowercased(), $1) }) { $0 + ", " + $1 }
        request.client = withUnsafePointer(to: mhd) { shelf_connection_client($0, handle) }
        request.isAbandoned = { [socket] in
            var watched: pollfd = pollfd(fd: socket, events: Self.peerHasClosed, revents: 0)
            return poll(&watched, 1, 0) > 0
        }
        return request
    }

    func send(_ response: Response) -> MHD_Result {
        guard let made = make(response.body) else { return shelf_mhd_no }
        defer { mhd.MHD_destroy_response(made) }
        // It refuses a value with a line break in it.
        for (name, value) in Response.usualHeaders.merging(response.headers, uniquingKeysWith: { $1 }) {
            _ = mhd.MHD_add_response_header(made, name, value)
        }
        return mhd.MHD_queue_response(handle, UInt32(response.status), made)
    }

    private func make(_ body: Response.Body) -> OpaquePointer? {
        switch body {
        case .bytes(let bytes):
            return bytes.withUnsafeBytes {
                mhd.MHD_create_response_from_buffer(
                    $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), shelf_mhd_must_copy)
            }
        case .file(let file, let range):
            // The response closes its own.
            let copy: Int32 = fcntl(file.number, F_DUPFD_CLOEXEC, 0)
            guard copy >= 0 else { return nil }
            let made: OpaquePointer? = mhd.MHD_create_response_from_fd_at_offset64(
                UInt64(range.count), copy, UInt64(range.lowerBound))
            if made == nil { close(copy) }
            return made
        }
    }

    private func values(_ kind: MHD_ValueKind) -> [(String, String)] {
        let values: Values = Values()
        let collect: MHD_KeyValueIterator = { context, _, name, value in
            guard let context, let name else { return shelf_mhd_yes }
            Unmanaged<Values>.fromOpaque(context).takeUnretainedValue().pairs
                .append((String(cString: name), value.map { String(cString: $0) } ?? ""))
            return shelf_mhd_yes
        }
        _ = mhd.MHD_get_connection_values(handle, kind, collect, Unmanaged.passUnretained(values).toOpaque())
        return values.pairs
    }
}
