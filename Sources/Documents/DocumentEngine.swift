import Model
import Support

/// One open file of one format. It lives in a worker, which may crash or be stopped at no cost to Shelf.
///
/// The worker checks that the path is a regular file and that a page number is in range, and keeps the last file open.
protocol DocumentEngine: AnyObject {
    /// Raised whenever a file would give other pages or other text, so that `index --refresh` reads it again.
    static var extractorVersion: Int { get }

    /// Throws `.locked` if it needs a password, and `.program` if a library is missing, which ends a whole import.
    init(_ source: DocumentSource, status: FileStatus) throws(Failure)

    /// At least 1.
    var pageCount: Int { get }
    /// The table of contents. Empty if it has none.
    var outline: [OutlineEntry] { get }
    /// Empty in a format that has fixed pages.
    var printedPages: [PrintedPage] { get }
    /// Whether only its facts and its cover can be read.
    var hasDRM: Bool { get }

    /// - Parameter readingPages: False after a page has crashed or hung the worker.
    func facts(readingPages: Bool) -> DocumentFacts
    /// Says that these pages are asked for next. Some may be out of range.
    func prepare(toRead pages: ClosedRange<Int>)
    /// A page's text at the least cost, or none if it cannot be read.
    func plainLines(ofPage number: Int) -> [String]
    /// - Parameter glance: For an engine that compares a page with others.
    func page(_ number: Int, glance: Glance) throws(Failure) -> Page
    /// The same blocks, with the spans that cost too much to find for every page of an index.
    func pageWithSpans(_ number: Int, glance: Glance) throws(Failure) -> Page
    /// Nil in a format that has no fixed pages.
    func picture(ofPage number: Int, scale: PictureScale) throws(Failure) -> (any PagePicture)?
    /// Where a fixed page's text is drawn. Nil if it has no text of its own.
    func map(ofPage number: Int, glance: Glance) throws(Failure) -> PageMap?
    /// The highlights and notes that are drawn with a page, or with any of them.
    func annotations(onPage only: Int?, glance: Glance) -> FileAnnotations
    /// The picture as it would be after these changes to those.
    func picture(ofPage number: Int, scale: PictureScale, changes: [PageMarks.Change]) throws(Failure)
        -> (any PagePicture)?
    /// The bytes of the picture that a block names.
    func resource(named name: String) throws(Failure) -> [UInt8]?
    func cover() throws(Failure) -> [UInt8]?
}

extension DocumentEngine {
    var printedPages: [PrintedPage] { [] }
    var hasDRM: Bool { false }

    func plainLines(ofPage number: Int) -> [String] {
        (try? page(number, glance: Glance()))?.text.blocks.map(\.text) ?? []
    }
    func pageWithSpans(_ number: Int, glance: Glance) throws(Failure) -> Page { try page(number, glance: glance) }
    func resource(named name: String) throws(Failure) -> [UInt8]? { nil }
    func cover() throws(Failure) -> [UInt8]? { nil }
    func prepare(toRead pages: ClosedRange<Int>) {}
    func picture(ofPage number: Int, scale: PictureScale) throws(Failure) -> (any PagePicture)? { nil }
    func map(ofPage number: Int, glance: Glance) throws(Failure) -> PageMap? { nil }
    func annotations(onPage only: Int?, glance: Glance) -> FileAnnotations { FileAnnotations() }

    func picture(ofPage number: Int, scale: PictureScale, changes: [PageMarks.Change]) throws(Failure)
        -> (any PagePicture)?
    {
        try picture(ofPage: number, scale: scale)
    }
}

/// A page drawn on white.
protocol PagePicture {
    var size: PictureSize { get }
    /// A byte for each pixel, row by row from the top. Not to be asked after `writePNG`.
    var greyLevels: [UInt8] { get }
    mutating func paint(_ marks: [PageMarks.Addition])
    /// Called once.
    func writePNG(to file: Path) throws(Failure)
}
