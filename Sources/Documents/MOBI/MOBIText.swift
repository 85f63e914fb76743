import Markup
import Model
import Support
import TextTools

/// The book that a MOBI's content makes.
struct MOBIText {
    private(set) var book: FlowBook = FlowBook(FlowPart())
    /// The first limit that ended a chapter early.
    private(set) var limit: Failure?

    /// - Parameters:
    ///   - content: May be left without its files.
    ///   - holdsPicture: By its number from 1, which is also its name as a resource.
    init(taking content: inout MOBIContent, of source: DocumentSource, holdsPicture: @escaping (Int) -> Bool)
        throws(Failure)
    {
        if content.encoding == .unstated, let text = content.files.first, !Self.isMarkup(text) {
            book = FlowBook(TypedText(try TypedLine.lines(of: content.encoding.decode(text), in: source)).part)
            return
        }
        var tally: FlowTally = FlowTally(of: source)
        for file in content.files { try tally.count(markup: file) }
        let listed = content.index.entries(in: content)
        var markup = MOBIMarkup(taking: &content, anchoring: listed.compactMap(\.place))
        let surroundings = Self.surroundings(of: content, holdsPicture: holdsPicture)
        var parts: [FlowPart] = []
        for number in 0..<markup.chapters.count {
            // Without a body, libxml2 would put an opening run of text into a paragraph of its own.
            var text: [UInt8] = content.isKF8 ? [] : Array("<body>".utf8)
            text += content.encoding.decode(markup.takeChapter(number)).utf8
            let read = try HTMLReader.read(
                text, as: content.isKF8 ? .xhtml : .html, name: source.path.description, in: surroundings)
            try tally.count(read.part)
            parts.append(read.part)
            limit = limit ?? read.limit
        }
        var chapterOfAnchor = markup.chapterOfAnchor
        for (number, part) in parts.enumerated() {
            for (name, _) in part.anchors where chapterOfAnchor[name] == nil { chapterOfAnchor[name] = number }
        }
        let target: (String) -> FlowBook.Target? = { [chapterOfAnchor] address in
            guard address.hasPrefix("#"), case let name = String(address.dropFirst()) else { return nil }
            return chapterOfAnchor[name].map { FlowBook.Target(part: $0, anchor: name) }
        }
        func anchored(at place: Int?) -> FlowBook.Target? { place.flatMap { target("#" + MOBIMarkup.anchor(at: $0)) } }
        var contents = listed.map {
            FlowBook.Entry(title: $0.title.decodingHTMLEntities, target: anchored(at: $0.place), depth: $0.depth)
        }
        if !contents.contains(where: { $0.target != nil }) {
            contents = MOBIOutline.onPage(at: anchored(at: markup.contentsPlace), in: parts, target: target)
        }
        if !content.isKF8 { MOBIOutline.markHeadings(named: contents, in: &parts) }
        book = FlowBook(parts: parts, contents: contents) { address, _ in target(address) }
    }

    private static func isMarkup(_ text: [UInt8]) -> Bool {
        TagScanner(Array(text.prefix(2000))).contains { ["html", "body", "p", "br"].contains($0.name) }
    }

    private static func surroundings(of content: MOBIContent, holdsPicture: @escaping (Int) -> Bool)
        -> HTMLReader.Surroundings
    {
        func flow(at address: String) -> Int? {
            MOBIContent.number(of: "flow", at: address).flatMap {
                content.flows.indices.contains($0 - 1) ? $0 - 1 : nil
            }
        }
        var stylesheets: [Int: Stylesheet] = [:]
        // A drawing is most often a frame around one picture.
        let framed = content.flows.map { TagScanner($0).first { $0.name == "image" }?["href"]?.string }
        return HTMLReader.Surroundings(
            picture: { address in
                MOBIContent.number(of: "embed", at: flow(at: address).flatMap { framed[$0] } ?? address)
                    .flatMap { holdsPicture($0) ? String($0) : nil }
            },
            stylesheet: { address in
                guard let number = flow(at: address) else { return nil }
                if stylesheets[number] == nil { stylesheets[number, default: Stylesheet()].add(content.flows[number]) }
                return stylesheets[number]
            })
    }
}
