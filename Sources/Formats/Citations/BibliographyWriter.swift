import Model
import Support
import TextTools

/// Writes books as the entries of a bibliography, one at a time.
package enum BibliographyWriter: Sendable {
    case bibTeX, csl

    static let bibTeXHeader: String = "% Exported by Shelf, in UTF-8.\n"

    /// All of a file but its entries.
    package var frame: (opening: String, separator: String, closing: String) {
        self == .bibTeX ? (Self.bibTeXHeader + "\n", "\n\n", "\n") : ("[\n", ",\n", "\n]\n")
    }

    /// To paste into a bibliography. It has nothing private: no files, tags or notes.
    /// - Parameter annotation: What is quoted from the book.
    package func citation(of book: Item, key: String, annotation: String?) -> String {
        var reference: Reference = Reference(book)
        reference.tags = []
        reference.details["description"] = nil
        reference.details["notes"] = annotation
        return self == .bibTeX
            ? BibTeXWriter.text(BibTeXWriter.entry(for: reference, key: key))
            : CSLWriter.work(for: reference, key: key).text
    }

    /// With all that it takes to import the same book.
    /// - Parameter keys: Its own first.
    package func entry(for book: Item, keys: [String]) -> String {
        let reference: Reference = Reference(book)
        let (key, others) = (keys.first ?? "", Array(keys.dropFirst()))
        guard self == .bibTeX else {
            let work: JSON = CSLWriter.work(for: reference, key: key)
            var fields: CSLFields = CSLFields((work.members ?? []) + [JSON.Member("custom", ["shelf": [:]])])
            let files: [String] = book.files.map(\.path.text)
            var custom: JSON = files.isEmpty ? [:] : ["files": JSON(files)]
            if !others.isEmpty { custom = custom.adding(["ids": JSON(others)]) }
            let supplement: JSON = Supplement.of(book, beyond: fields.read().reference.item, listedFiles: files)
            return work.adding(["custom": custom.adding(["shelf": supplement])]).text
        }
        var entry: BibTeXWriter.Entry = BibTeXWriter.entry(for: reference, key: key)
        if !others.isEmpty { entry.fields.append(("ids", others.joined(separator: ", "))) }
        if let files = book.files.compactMap(Attachments.field).nonEmpty {
            entry.fields.append(("file", files.joined(separator: ";")))
        }
        var scanned: BibTeXScanner.Entry = BibTeXScanner.Entry(type: entry.type, key: key, line: 0)
        for (name, value) in entry.fields { scanned.fields[name] = Bytes(value.utf8) }
        var fields: BibTeXFields = BibTeXFields(scanned, isFromCalibre: false)
        let read: Bibliography.Entry = fields.read()
        let supplement: JSON = Supplement.of(book, beyond: read.reference.item, listedFiles: read.files)
        entry.fields.append(("shelf", Supplement.asField(supplement)))
        return BibTeXWriter.text(entry)
    }
}
