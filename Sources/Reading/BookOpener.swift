import Documents
import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// Opens books and keeps the place in them.
package final class BookOpener {
    let library: Library
    let reader: DocumentReader = DocumentReader()
    private let text: TextAccess
    private let findPages: OpenBook.PageFinder
    /// Passwords that worked, held in memory only, so that turning a page does not ask again.
    private(set) var passwords: [Path: String] = [:]

    package init(library: Library, text: TextAccess, findPages: @escaping OpenBook.PageFinder) {
        self.library = library
        self.text = text
        self.findPages = findPages
    }

    /// - Parameter format: Of the file to open, if that is not the main one.
    package func open(_ item: Item, format: FileFormat? = nil, password: String? = nil) throws -> OpenBook {
        var file = try Self.listedFile(of: item, format: format, to: "read")
        file.path = try library.survivingCopy(of: file) ?? file.path
        let source = DocumentSource(file.path, format: file.format, password: password ?? passwords[file.path])
        guard file.path.exists else { throw Self.absence(of: file, from: item, to: "read") }
        guard DocumentFormats.canRead(file.format) else {
            let format = file.format == item.mainFormat ? "" : " --format \(file.format.name)"
            throw Failure(
                .invalid, "read \(item.title.quoted)", because: "Shelf does not read \(file.format) files",
                remedy: "`open \(item.id)\(format)` opens it in another program."
                    + Self.otherWay(into: item, than: file))
        }
        let isIntact = try library.isIntact(file)
        let pageCount = try (isIntact ? file.pageCount : nil) ?? reader.pageCount(of: source)
        passwords[file.path] = source.password
        return opened(file, of: item, from: source, pageCount: pageCount, isIntact: isIntact)
    }

    func opened(_ file: ItemFile, of item: Item, from source: DocumentSource, pageCount: Int, isIntact: Bool)
        -> OpenBook
    {
        let opened = OpenBook(
            item: item, source: source, hash: file.hash ?? "", isIntact: isIntact, pageCount: pageCount, reader: reader,
            stored: isIntact && file.hash != nil ? try? text.existing() : nil, findPages: findPages)
        opened.highlights = { try self.highlights(in: $0) }
        if isIntact, file.format.hasFixedPages, let hash = file.hash {
            opened.recognisedPage = { [library] in try? library.recognisedPage($0, ofFile: hash) }
        }
        return opened
    }

    /// The book's file, or why it cannot be opened.
    package static func file(of item: Item, format: FileFormat? = nil, to verb: String = "read") throws(Failure)
        -> ItemFile
    {
        let file = try listedFile(of: item, format: format, to: verb)
        guard file.path.exists else { throw absence(of: file, from: item, to: verb) }
        return file
    }

    private static func listedFile(of item: Item, format: FileFormat?, to verb: String) throws(Failure) -> ItemFile {
        guard let main = item.book?.file else {
            throw Failure(
                .notFound, "\(verb) \(item.title.quoted)", because: "it has no file",
                remedy: "Give it one with `edit \(item.id) --file PATH`.")
        }
        guard let format else { return main }
        if let file = item.file(ofFormat: format) { return file }
        let formats = item.files.map(\.format)
        throw Failure(
            .notFound, "\(verb) \(item.title.quoted) as \(format.description.singleLine.truncated(to: 20))",
            because: "it has only \(formats.map(\.description).listed())",
            remedy: formats.count == 1
                ? "Leave out --format." : "Give --format \(formats.map(\.name).listed(with: "or")).")
    }

    private static func absence(of file: ItemFile, from item: Item, to verb: String) -> Failure {
        Failure(
            .notFound, "\(verb) \(item.title.quoted)", because: "its file is missing: \(file.path)",
            remedy: "Mount its drive, or import the file from where it is now. The book keeps its tags and place."
                + otherWay(into: item, than: file))
    }

    /// A sentence to add to a remedy, if another of the book's files can be read.
    private static func otherWay(into item: Item, than file: ItemFile) -> String {
        let other = item.files.first {
            $0.format != file.format && DocumentFormats.canRead($0.format) && $0.path.exists
        }
        return other.map { " `read \(item.id) --format \($0.format.name)` reads its \($0.format) file." } ?? ""
    }
}
