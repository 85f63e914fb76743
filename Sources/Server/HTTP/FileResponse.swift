import Glibc
import Support

extension Response {
    /// The file as it is, or the one range of it that is asked for. The path must come from the library.
    static func file(_ path: Path, type: String, for request: Request) throws -> Response {
        // Opening a named pipe would otherwise wait for ever.
        let file: Descriptor = try Descriptor(path, flags: O_RDONLY | O_NONBLOCK)
        var status: stat = stat()
        guard fstat(file.number, &status) == 0, status.st_mode & S_IFMT == S_IFREG, fcntl(file.number, F_SETFL, 0) == 0
        else { throw Refusal(404, "That is not a file any more.") }
        let size: Int = status.st_size
        let version: String = "\(status.st_ino)-\(size)-\(status.st_mtim.tv_sec)-\(status.st_mtim.tv_nsec)"
        return try unlessKept(version: version, by: request) {
            var response: Response = Response(status: 200, headers: ["Content-Type": type, "Accept-Ranges": "bytes"])
            response.body = .file(file, 0..<size)
            let isSameFile: Bool = request.headers["if-range"].map { $0 == entityTag(version) } ?? true
            guard isSameFile, let range = try request.headers["range"].flatMap({ try byteRange($0, size: size) })
            else { return response }
            response.status = 206
            response.body = .file(file, range)
            return response.with("Content-Range", "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)")
        }
    }

    /// Nil for several ranges, or a header that is not understood. Either gets the whole file.
    static func byteRange(_ header: String, size: Int) throws(Refusal) -> Range<Int>? {
        let ends: [Substring] = header.dropFirst(6).split(separator: "-", omittingEmptySubsequences: false)
        guard header.lowercased().hasPrefix("bytes="), ends.count == 2, ends.contains(where: { !$0.isEmpty }),
            ends.allSatisfy({ $0.utf8.allSatisfy { $0 >= 0x30 && $0 <= 0x39 } })
        else { return nil }
        let numbers: [Int?] = ends.map { $0.isEmpty ? nil : Int($0) ?? .max }
        if let first = numbers[0], let last = numbers[1], last < first { return nil }
        let start: Int = numbers[0] ?? size - min(size, numbers[1] ?? 0)
        guard start < size else {
            throw Refusal(416, "The file has \(size) bytes.", headers: ["Content-Range": "bytes */\(size)"])
        }
        return start..<(numbers[0] == nil ? size : min(numbers[1] ?? size, size - 1) + 1)
    }
}
