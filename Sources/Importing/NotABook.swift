import Documents
import Model
import Support
import TextTools

/// Why a file that was meant to be a book is none.
extension Failure {
    static func adobeTicket(_ name: String) -> Failure {
        Failure(
            .invalid, "import \(name)", because: "it is a ticket for a download from Adobe (ACSM), not the book itself",
            remedy: "Open it in Adobe Digital Editions or on your e-reader. The book that it gets usually has DRM.")
    }

    static func unknownFormat(_ name: String) -> Failure {
        if let format = FileFormat.named(by: Path(name)), format.isDocument, DocumentFormats.canRead(format) {
            let lyrics = " For plain lyrics, name the file `Artist - Title.txt` or use `add song --file`."
            return Failure(
                .invalid, "import \(name)", because: "text, Markdown and HTML files are books only on request",
                remedy: "Add --documents to take it as a book." + (format == .text ? lyrics : ""))
        }
        let file: Path = Path(name)
        let remedy: String =
            if file.name == "zotero.sqlite" || ["ris", "rdf", "enw"].contains(file.fileExtension) {
                "Export the references as BibTeX or CSL JSON, and import that."
            } else if file.fileExtension == "kfx" {
                "Shelf does not read a Kindle's KFX books. It does take their highlights, from My Clippings.txt."
            } else {
                "See `help import` for the formats. For plain lyrics, name the file `Artist - Title.txt` or use `add song --file`."
            }
        return Failure(
            .invalid, "import \(name)", because: "it is empty or in no format that Shelf knows", remedy: remedy)
    }

    /// An engine can only say that a file is not of its format. This says what it is instead.
    func explained(forFile path: Path) -> Failure {
        guard kind == .damaged, path.status?.kind == .file,
            let start = try? path.readStart(count: FileFormat.startSize), !start.isEmpty
        else { return self }
        if FileFormat.isAdobeTicket(start) { return Failure.adobeTicket(path.description).during(action) }
        guard !FileFormat.mayBeBook(start) else { return self }
        guard let named = FileFormat.named(by: path) else {
            let formats = FileFormat.readable.filter(DocumentFormats.canRead).map(\.description)
            return Failure(
                kind, action, because: "it is not a PDF, nor of another format that Shelf reads",
                remedy: "Those are \(formats.listed()). `edit ITEM --add-file F` keeps any other file for `open`.")
        }
        let head = String(decoding: start.prefix(300), as: UTF8.self).trimmed.lowercased()
        if !named.isDocument, head.hasPrefix("<!doctype html") || head.hasPrefix("<html") {
            return Failure(
                kind, action, because: "it is a web page, not \(named.withArticle)",
                remedy: "The site may have wanted you to sign in. Download it again.")
        }
        guard start.starts(with: "Rar!".utf8) else { return self }
        return Failure(
            kind, action, because: "it is a RAR archive, not \(named.withArticle)",
            remedy: "Unpack it. The pictures of a comic can be packed again as a ZIP named .cbz.")
    }
}
