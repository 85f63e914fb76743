import Markup
import Model
import Support
import TextTools

/// A FictionBook 2, plain or inside a ZIP.
final class FB2Engine: WholeFileEngine {
    static let extractorVersion: Int = 1

    let source: DocumentSource
    let book: FlowBook
    let metadata: BookMetadata
    let notices: [String]
    private let binaries: [String: [UInt8]]
    private let coverID: String?

    init(_ source: DocumentSource, bytes: [UInt8]) throws(Failure) {
        var notices: [String] = []
        var tally: FlowTally = FlowTally(of: source)
        let file: FB2File
        do {
            let markup: [UInt8] = FileFormat.isZip(bytes) ? try Self.unzip(source, notices: &notices) : bytes
            try tally.count(markup: markup)
            file = FB2File(markup)
        }
        guard !file.bodies.isEmpty else {
            let cause = file.description.isEmpty ? "it is not \(source.format.withArticle)" : "it ends before its text"
            throw .damaged(source, because: cause)
        }
        let name = source.path.description
        let (reader, limit) = try LooseMarkup.read(file.bodies, as: .xml, name: name) {
            FB2Reader { file.binaries[$0] != nil }
        }
        if let limit { notices.append(Self.notice(of: limit)) }
        if file.isCutShort { notices.append(Self.notice(ofLoss: "it is cut short")) }
        let description = file.description.isEmpty ? nil : try MarkupElement(file.description, as: .xml, name: name)
        self.source = source
        self.notices = notices
        book = try reader.finish(counting: &tally)
        metadata = description.map(BookMetadata.init(fictionBook:)) ?? BookMetadata()
        binaries = file.binaries
        coverID = description?.first("coverpage")?.first("image")?["href"].map { String($0.trimmingPrefix("#")) }
    }

    func cover() throws(Failure) -> [UInt8]? {
        guard let coverID else { return nil }
        return try resource(named: coverID)
    }

    func resource(named name: String) throws(Failure) -> [UInt8]? {
        guard let text = binaries[name] else { return nil }
        try SizeLimit.picture.check(text.count / 4 * 3, reading: "\(name.quoted) in \(source.path)")
        return Base64.decode(text)?.nonEmpty
    }

    private static func unzip(_ source: DocumentSource, notices: inout [String]) throws(Failure) -> [UInt8] {
        let archive = try ZipArchive(source)
        let files = archive.names.filter { !ZipArchive.isLitter($0) }
        let books = files.count == 1 ? files : files.filter { Path($0).fileExtension == FileFormat.fb2.name }
        guard let first = books.first else { throw .damaged(source, because: "it is a ZIP archive with no FB2 in it") }
        if books.count > 1 {
            notices.append("It holds \(books.count.counted("book")), of which only \(first.quoted) is read.")
        }
        return try archive.read(first, limit: .bookText)
    }
}
