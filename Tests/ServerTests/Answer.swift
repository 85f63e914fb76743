import Support
import TestSupport

/// One exchange over a connection of its own, byte for byte as it is written here.
struct Answer {
    struct Missing: Error {}

    let status: Int
    /// By their names in lower case.
    let headers: [String: String]
    let body: [UInt8]

    /// - Parameter line: Such as `GET /api/books`.
    init(to line: String, port: UInt16, headers: [String: String] = [:], body: [UInt8] = []) throws {
        let usual = ["Host": "127.0.0.1:\(port)", "Connection": "close", "Content-Length": String(body.count)]
        let fields = usual.merging(headers) { $1 }.map { "\($0): \($1)\r\n" }.joined()
        let socket = try Loopback.connect(to: port)
        // The server may refuse before it has read it all.
        try? socket.write(Array("\(line) HTTP/1.1\r\n\(fields)\r\n".utf8) + body)
        try self.init(from: socket)
    }

    init(from socket: Descriptor) throws {
        var bytes: [UInt8] = []
        func readMore() -> Bool {
            guard socket.isReady(within: 120), let more = try? socket.read(), !more.isEmpty else { return false }
            bytes += more
            return true
        }
        let gap = Array("\r\n\r\n".utf8)
        while bytes.firstRange(of: gap) == nil && readMore() {}
        guard let end = bytes.firstRange(of: gap) else { throw Missing() }
        let lines = String(decoding: bytes[..<end.lowerBound], as: UTF8.self).split(separator: "\r\n")
        status = Int(lines[0].split(separator: " ")[1]) ?? 0
        headers = lines.dropFirst().reduce(into: [:]) { headers, line in
            let name = line.prefix { $0 != ":" }
            headers[name.lowercased()] = String(line.dropFirst(name.count + 1).drop { $0 == " " })
        }
        let length = headers["content-length"].flatMap { Int($0) } ?? .max
        while bytes.count - end.upperBound < length && readMore() {}
        body = Array(bytes[end.upperBound...])
    }

    var text: String { String(decoding: body, as: UTF8.self) }
    var json: JSON { (try? JSON(parsing: body)) ?? .null }
}
