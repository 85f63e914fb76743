import Support
import TextTools

/// What an online catalogue knows of one book or paper. Every text in it is safe to show.
package struct BookRecord: Equatable, Sendable {
    package enum Source: String, Sendable {
        case openLibrary = "open-library"
        case crossref

        package var name: String { self == .crossref ? "Crossref" : "Open Library" }
    }

    /// How the cover server knows a picture. It is never an address, so a reply cannot send Shelf to another server.
    package enum Cover: Equatable, Sendable {
        case id(Int)
        case isbn(String)
    }

    package let source: Source
    /// Such as `OL123M`, or a DOI.
    package let key: String
    package var title: String?
    package var authors: [String] = []
    /// Under the names that an item has for them.
    package var details: [String: String] = [:]
    package var cover: Cover?
    /// Set for a work, which stands for all of its editions.
    package var editionCount: Int?

    package init(source: Source, key: String) {
        self.source = source
        self.key = key
    }

    /// With its subtitle.
    package var fullTitle: String { [title, details["subtitle"]].compactMap(\.self).joined(separator: ": ") }
}

extension DetailRule {
    /// An ISBN or a DOI to look up, as it is stored.
    package func identifier(_ typed: String) throws(Failure) -> String {
        if let text = tidied(typed) { return text }
        let name: String = self == .isbn ? "ISBN" : "DOI"
        throw Failure(
            .invalid, "look up the \(name) \(typed.quoted)", because: fault(in: typed) ?? "it is no \(name)",
            remedy: "Give \(allowed).")
    }
}
