import Model
import Support
import TextTools

/// An engine for a book that is one file.
protocol OneFileEngine: FlowEngine {
    var source: DocumentSource { get }
    var metadata: BookMetadata { get }
    /// What of it could not be read, as whole sentences.
    var notices: [String] { get }
}

extension OneFileEngine {
    func facts(readingPages: Bool) -> DocumentFacts {
        var facts = metadata.facts(of: source, pageCount: hasDRM ? nil : pageCount)
        facts.hasDRM = hasDRM
        facts.hasCover = (try? cover()).map { !Thumbnail.isSpeck($0) } == true
        facts.notices += notices + book.notices
        return facts
    }
}

/// One that is given all of the file's bytes when it is opened.
protocol WholeFileEngine: OneFileEngine {
    /// - Parameter bytes: Not empty.
    init(_ source: DocumentSource, bytes: [UInt8]) throws(Failure)
}

extension WholeFileEngine {
    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        try SizeLimit.bookText.check(status.size, reading: source.path.description)
        let bytes = try source.path.read(limit: .bookText)
        guard !bytes.isEmpty else { throw .damaged(source, because: "it is empty") }
        try self.init(source, bytes: bytes)
    }

    static func notice(of limit: Failure) -> String { notice(ofLoss: "it stops where \(limit.reason)") }

    static func requireText(_ bytes: [UInt8], in source: DocumentSource) throws(Failure) {
        let start = Array(bytes.prefix(8192))
        guard TextDecoding.preview(of: start) == nil || start.starts(with: "%PDF-".utf8) else { return }
        throw Failure(
            .damaged, "read \(source.path)", because: "it is not text",
            remedy: "If it is a book in another format, give its name that format's ending.")
    }
}

extension FlowPart {
    /// The heading of the first level that it opens with, if it has no other of that level.
    var titleHeading: String? {
        guard let first = headings.first, first.level == 1, headings.count(where: { $0.level == 1 }) == 1,
            blocks.prefix(first.block).allSatisfy({ $0.kind == .picture })
        else { return nil }
        return blocks[safe: first.block]?.text
    }
}
