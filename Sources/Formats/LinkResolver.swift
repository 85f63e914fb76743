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
        case web(Address)
    }

    private let base: Base

    init(_ location: Source.Location) {
        base =
            switch location {
            case .file(let path): .folder(path.absolute.parent)
            case .web(let address): .web(Address(reference: address))
            }
    }

    /// Nil for a link that cannot be followed, which includes any file that a list from the web names.
    func resolve(_ link: String) -> Target? {
        let reference = Address(reference: link)
        if reference.hasWebScheme { return .web(link) }
        switch base {
        case .web(let page):
            return reference.scheme.isEmpty ? .web(reference.resolved(against: page)) : nil
        case .folder(let folder):
            if reference.scheme.isEmpty && reference.authority != nil { return .web("https:" + link) }
            let isLocal = reference.scheme == "file" && ["", "localhost"].contains(reference.authority ?? "")
            guard isLocal || reference.scheme.isEmpty else { return nil }
            // A file's name may hold `?` and `#`.
            let path = Path(bytes: (Bytes(reference.path.utf8) + reference.ending.utf8).percentDecodedBytes)
            return .file(path.absolute(from: folder))
        }
    }

    /// For what is more likely a path than a link, so that `%` and `:` are part of a name.
    func resolve(path text: String) -> Target? {
        guard case .folder(let folder) = base, !["http", "https", "file"].contains(Address(reference: text).scheme),
            Address(text) == nil
        else { return resolve(text) }
        return .file(Path(listed: text, in: folder))
    }

    static func refusal(ofBookAt link: String) -> String {
        "The book cannot be fetched from \(link.quoted). Give an http or https address."
    }
}

extension Address {
    /// Whether it leads to a book's file, and not to a page about the book.
    static func namesBook(_ address: String) -> Bool { FileFormat.named(byAddress: address) != nil }
}

extension Path {
    /// As a person writes it in a list that is saved in `folder`, so `~/` is the home folder.
    init(listed text: String, in folder: Path) {
        self =
            text.hasPrefix("~/")
            ? Path.home.appending(String(text.dropFirst(2))).absolute : Path(text).absolute(from: folder)
    }

    /// As `absolute`, with `folder` for the current one.
    func absolute(from folder: Path) -> Path { (isAbsolute ? self : folder.appending(text)).absolute }

    /// What `LinkResolver` turns back into this path, in a list that is saved in `folder`.
    func link(from folder: Path?) -> String {
        let relative = folder.flatMap { absolute.relative(to: $0) }
        return (relative == nil ? "file://" : "")
            + (relative ?? absolute).bytes.percentEncoded { $0.isASCIILetterOrDigit || "/-._~".utf8.contains($0) }
    }
}
