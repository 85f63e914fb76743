import Formats
import Support
import TestSupport
import Testing

extension Source {
    static func file(_ path: String) -> Source { Source(name: path, location: .file(Path(path))) }
    static func web(_ address: String) -> Source { Source(name: address, location: .web(address)) }
}

extension Format {
    func read(_ text: String, from source: Source = .file("/lists/list")) throws -> Parsed {
        try read(Array(text.utf8), from: source)
    }

    /// As an import does. Nil for a file that is passed over.
    static func read(file path: Path) throws -> Parsed? {
        guard let format = try recognise(start: path.readStart(count: startSize), fileName: path.name) else {
            return nil
        }
        return try format.read(path.read(limit: format.limit), from: .file(path.text))
    }

    static func read(publicFile name: String) throws -> Parsed {
        let path = try #require(Project.publicFiles).appending(name)
        return try #require(try read(file: path))
    }
}

/// The kind of failure that `work` ends in, if any.
func failureKind(of work: () throws -> Parsed) -> Failure.Kind? {
    do {
        _ = try work()
        return nil
    } catch {
        return Failure(error).kind
    }
}
