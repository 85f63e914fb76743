import Markup
import Support
import TextTools

/// A MOBI's text as ordinary chapters of HTML. Its links count bytes, so each place that one leads to gets an anchor.
struct MOBIMarkup {
    /// In the book's encoding.
    private(set) var chapters: [[UInt8]] = [[]]
    private(set) var chapterOfAnchor: [String: Int] = [:]
    /// Where its guide says that its own page of contents is.
    private(set) var contentsPlace: Int?

    /// Old books leave these open by the thousand, or go on after them.
    private static let meaningless: Set<String> = ["font", "html", "body"]

    private let content: MOBIContent
    /// Those that have no anchor yet, in order.
    private var places: ArraySlice<Int> = []

    /// - Parameters:
    ///   - content: Is left without its files, so that the text is not held twice.
    ///   - wanted: Places besides those that its links lead to.
    init(taking content: inout MOBIContent, anchoring wanted: [Int]) {
        let files: [[UInt8]] = exchange(&content.files, with: [])
        self.content = content
        var found = Set(wanted)
        for file in files {
            for tag in TagScanner(file) where tag.kind == .start && (tag.name == "a" || tag.name == "reference") {
                guard let place = place(ledToBy: tag) else { continue }
                found.insert(place)
                if tag.name == "reference" && tag["type"]?.string.lowercased() == "toc" { contentsPlace = place }
            }
        }
        places = found.sorted()[...]
        var start = 0
        for (number, file) in files.enumerated() {
            if number > 0 { chapters.append([]) }
            add(file, at: start)
            start += file.count
        }
    }

    /// Leaves an empty one in its place.
    mutating func takeChapter(_ number: Int) -> [UInt8] { exchange(&chapters[number], with: []) }

    /// No book's own id has a space.
    static func anchor(at place: Int) -> String { "at \(place)" }

    private func place(ledToBy tag: TagScanner.Piece) -> Int? {
        if let digits = tag["filepos"] { return UInt32(digits.string).map(Int.init) }
        return tag["href"].flatMap { content.place(at: $0.string) }
    }

    private mutating func add(_ file: [UInt8], at start: Int) {
        var isInBody = !content.isKF8
        for piece in TagScanner(file) {
            // A place that falls on the end of one thing means the start of the next.
            let begins = piece.kind == .start || (piece.kind == .text && !piece.bytes.allSatisfy(\.isSpace))
            if begins && isInBody { addAnchors(before: start + piece.bytes.endIndex) }
            if piece.name == "body" { isInBody = true }
            if !content.isKF8 && piece.name == "pagebreak" {
                if piece.kind == .start { chapters.append([]) }
            } else if piece.kind == .start && (piece.name == "a" || piece.name == "img") {
                chapters[chapters.count - 1] += rewritten(piece)
            } else if content.isKF8 || !Self.meaningless.contains(piece.name) {
                chapters[chapters.count - 1] += piece.bytes
            }
        }
    }

    private mutating func addAnchors(before end: Int) {
        while let place = places.first, place < end {
            let name = Self.anchor(at: place)
            chapters[chapters.count - 1] += "<span id=\"\(name)\"></span>".utf8
            chapterOfAnchor[name] = chapters.count - 1
            places = places.dropFirst()
        }
    }

    private func rewritten(_ tag: TagScanner.Piece) -> ArraySlice<UInt8> {
        if let number = (tag["recindex"] ?? tag["hirecindex"]).flatMap({ UInt32($0.string) }) {
            return ArraySlice("<img src=\"kindle:embed:\(String(number, radix: 32))\"".utf8) + tag.bytes.dropFirst(4)
        }
        let link = place(ledToBy: tag).map { "#" + Self.anchor(at: $0) } ?? "#"
        if tag["filepos"] != nil { return ArraySlice("<a href=\"\(link)\"\(tag.isSelfClosing ? "/" : "")>".utf8) }
        guard let address = tag["href"], address.starts(with: "kindle:".utf8) else { return tag.bytes }
        return ArraySlice(Array(tag.bytes[..<address.startIndex]) + link.utf8 + tag.bytes[address.endIndex...])
    }
}
