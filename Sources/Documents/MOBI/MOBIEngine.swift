import Model
import Support

/// MOBI and AZW3, and the PalmDOC that they grew from. What a file is goes by its content, since names are mixed up.
final class MOBIEngine: OneFileEngine {
    static let extractorVersion: Int = 1
    private static let sizeLimit: SizeLimit = SizeLimit(megabytes: 512, subject: "a MOBI or AZW3")

    let source: DocumentSource
    let metadata: BookMetadata
    private(set) var book: FlowBook = FlowBook(FlowPart())
    private(set) var notices: [String] = []
    private let file: MOBIFile

    init(_ source: DocumentSource, status: FileStatus) throws(Failure) {
        try Self.sizeLimit.check(status.size, reading: source.path.description)
        guard status.size > 0 else { throw .damaged(source, because: "it is empty") }
        let database = try PalmDatabase(
            start: source.path.readStart(count: PalmDatabase.longestStart), size: status.size, of: source)
        var opened = try Self.open(database, of: source)
        self.source = source
        file = opened.file
        metadata = opened.file.metadata
        guard var content = exchange(&opened.content, with: nil) else { return }
        let fault = database.isCutShort ? "it is cut short" : "it is damaged"
        if content.lacksText && content.files.allSatisfy(\.isEmpty) { throw .damaged(source, because: fault) }
        let text = try MOBIText(taking: &content, of: source, holdsPicture: file.holdsPicture)
        book = text.book
        if content.lacksText {
            notices.append(Self.notice(ofLoss: fault))
        } else if content.lacksIndex || database.isCutShort {
            notices.append("Some of its contents, links or pictures may be missing: \(fault).")
        }
        if let limit = text.limit { notices.append(Self.notice(ofLoss: "a chapter stops where \(limit.reason)")) }
    }

    var hasDRM: Bool { file.hasDRM }

    func cover() throws(Failure) -> [UInt8]? {
        guard let number = file.coverNumber else { return nil }
        return try file.picture(number)
    }

    func resource(named name: String) throws(Failure) -> [UInt8]? { try file.picture(Int(name) ?? 0) }

    /// The newer half of a hybrid, unless that is damaged. With DRM there is no content.
    private static func open(_ database: PalmDatabase, of source: DocumentSource) throws(Failure)
        -> (file: MOBIFile, content: MOBIContent?)
    {
        for readsKF8 in [true, false] {
            guard let file = try MOBIFile(database, of: source, readsKF8: readsKF8) else { continue }
            if file.hasDRM { return (file, nil) }
            let content = try file.content()
            if !(readsKF8 && file.isHybrid && (content.lacksText || content.lacksIndex)) { return (file, content) }
        }
        throw .damaged(source, because: "it is damaged or cut short")
    }
}
