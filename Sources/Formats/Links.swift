import Model
import Support
import TextTools

/// Works out what the links in a list refer to.
struct LinkResolver {
    enum Target: Equatable {
        case web(String)
        case file(Path)
    }

    private enum Base {
        case folder(Path)
        case web(WebReference)
    }

    private let base: Base

    init(_ location: Source.Location) {
        base =
            switch location {
            case .file(let path): .folder(path.absolute.parent)
            case .web(let address): .web(WebReference(address))
            }
    }

    /// Nil for a link that cannot be followed, which includes any file that a list from the web names.
    func resolve(_ link: String) -> Target? {
        let reference = WebReference(link)
        if reference.scheme == "http" || reference.scheme == "https" { return .web(link) }
        switch base {
        case .web(let page):
            return reference.scheme.isEmpty ? .web(reference.resolved(against: page)) : nil
        case .folder(let folder):
            if reference.scheme.isEmpty && !reference.authority.isEmpty { return .web("https:" + link) }
            let isLocal = reference.scheme == "file" && ["", "//", "//localhost"].contains(reference.authority.string)
            guard isLocal || reference.scheme.isEmpty else { return nil }
            // A file's name may hold `?` and `#`.
            let path = Path(bytes: (reference.path + reference.ending)[...].percentDecodedBytes)
            return .file((path.isAbsolute ? path : folder.appending(path.text)).absolute)
        }
    }

    /// For what is more likely a path than a link, so that `%` and `:` are part of a name.
    func resolve(path text: String) -> Target? {
        guard case .folder(let folder) = base, !["http", "https", "file"].contains(WebReference(text).scheme),
            Address(text) == nil
        else { return resolve(text) }
        if text.hasPrefix("~/") { return .file(Path.home.appending(String(text.dropFirst(2))).absolute) }
        return .file((Path(text).isAbsolute ? Path(text) : folder.appending(text)).absolute)
    }
}

extension Path {
    /// What `LinkResolver` turns back into this path, in a list that is saved in `folder`.
    func link(from folder: Path?) -> String {
        let relative = folder.flatMap { absolute.relative(to: $0) }
        return (relative ?? absolute).bytes.reduce(into: relative == nil ? "file://" : "") { link, byte in
            let isPlain = byte.isLetter || byte.isDigit || "/-._~".utf8.contains(byte)
            link += isPlain ? String(Unicode.Scalar(byte)) : "%" + String(hex: [byte]).uppercased()
        }
    }
}

/// An absolute or relative address, in the parts of RFC 3986.
struct WebReference {
    /// In lower case; empty if there is none.
    let scheme: String
    /// With its leading `//`.
    let authority: Bytes
    let path: Bytes
    /// The query and the fragment.
    let ending: Bytes

    init(_ text: String) {
        var rest = Array(text.utf8)[...]
        let name = rest.prefix { $0.isLetter || $0.isDigit || $0.equals("+") || $0.equals("-") || $0.equals(".") }
        var afterName = rest[name.endIndex...]
        let hasScheme = name.first?.isLetter == true && afterName.take(":")
        scheme = hasScheme ? name.string.lowercased() : ""
        if hasScheme { rest = afterName }
        let place = rest.prefix { !$0.equals("?") && !$0.equals("#") }
        let pathStart =
            place.begins(with: "//")
            ? place.dropFirst(2).firstIndex { $0.equals("/") } ?? place.endIndex : place.startIndex
        authority = place[..<pathStart]
        path = place[pathStart...]
        ending = rest[place.endIndex...]
    }

    func resolved(against base: WebReference) -> String {
        var whole = path
        if authority.isEmpty && !path.begins(with: "/") {
            let folder = base.path.lastIndex { $0.equals("/") }.map { base.path[...$0] } ?? [UInt8(ascii: "/")]
            whole = path.isEmpty ? base.path : folder + path
        }
        let host = authority.isEmpty ? base.authority : authority
        return "\(base.scheme):\(host.string)\((Self.withoutDots(whole) + ending).percentEncoded)"
    }

    private static func withoutDots(_ path: Bytes) -> Bytes {
        let slash = UInt8(ascii: "/")
        let segments = path.split(separator: slash, omittingEmptySubsequences: false).dropFirst()
        var kept: [Bytes] = []
        for (index, segment) in zip(segments.indices, segments) {
            let isDots = (1...2).contains(segment.count) && segment.allSatisfy { $0.equals(".") }
            if isDots && segment.count == 2 { _ = kept.popLast() }
            if !isDots { kept.append(segment) } else if index == segments.endIndex - 1 { kept.append([]) }
        }
        return [slash] + kept.joined(separator: [slash])
    }
}

extension Bytes {
    /// Escapes only what no address may hold, so that nothing is escaped twice.
    fileprivate var percentEncoded: String {
        var encoded: Bytes = []
        for byte in self {
            if (0x21...0x7E).contains(byte) {
                encoded.append(byte)
            } else {
                encoded += "%\(String(hex: [byte]).uppercased())".utf8
            }
        }
        return encoded.string
    }
}
