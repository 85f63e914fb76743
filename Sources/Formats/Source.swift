import Model
import Support
import TextTools

/// Where some bytes came from.
package struct Source: Equatable, Sendable {
    package enum Location: Equatable, Sendable {
        case file(Path)
        /// The address that answered, after any redirects.
        case web(String)
    }

    /// What to call it in a message.
    package let name: String
    package let location: Location

    package init(name: String, location: Location) {
        self.name = name
        self.location = location
    }

    var path: Path? { if case .file(let path) = location { path } else { nil } }

    /// The file's name without its extension.
    var stem: String {
        switch location {
        case .file(let path): path.stem
        case .web(let address): Path(bytes: Bytes(Address(reference: address).path.utf8).percentDecodedBytes).stem
        }
    }

    /// Says which file a remark is about.
    func notice(_ remark: String) -> String { "\(name.singleLine): \(remark)" }

    /// For a file that holds one item.
    var origin: Origin {
        switch location {
        case .file(let path): .file(path)
        case .web(let address): Origin(source: "web", key: address)
        }
    }
}

/// What the user said about a file that its content may not.
package struct ParsingOptions: Equatable, Sendable {
    package var encoding: String?
    /// Counts only for formats that can hold more than one kind.
    package var kind: Kind?

    package init(encoding: String? = nil, kind: Kind? = nil) {
        self.encoding = encoding
        self.kind = kind
    }
}
