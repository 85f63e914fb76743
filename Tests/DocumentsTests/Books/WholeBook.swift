import Documents
import Model
import Support
import TestSupport
import TextTools

/// All that the worker gives of one book.
struct WholeBook {
    let facts: DocumentFacts
    let pages: [[PageText.Block]]
    let outline: [OutlineEntry]
    private let bench: Bench
    private let source: DocumentSource

    init(_ name: String, _ text: String) throws { try self.init(name, bytes: Array(text.utf8)) }

    init(_ name: String, bytes: [UInt8]) throws {
        let bench = try Bench()
        let source = DocumentSource(try bench.scratch.write(name, bytes: bytes))
        self.bench = bench
        self.source = source
        facts = try bench.reader.facts(of: source)
        pages = try (0..<(facts.pageCount ?? 0)).map { try bench.reader.page($0 + 1, of: source).text.blocks }
        outline = facts.hasDRM ? [] : try bench.reader.navigation(of: source).outline
    }

    init(_ path: Path) throws { try self.init(path.name, bytes: path.read(limit: .book)) }

    var blocks: [PageText.Block] { Array(pages.joined()) }
    var text: String { blocks.map(\.text).joined(separator: " ") }
    /// Each block's text after the sign of its kind, and a space for each column of indent.
    var lines: [String] {
        blocks.map { String(Unicode.Scalar($0.kind.rawValue)) + String(repeating: " ", count: $0.indent) + $0.text }
    }
    var contents: [String] { outline.map { String(repeating: " ", count: $0.depth) + $0.title } }
    /// The text that each entry of the contents leads to.
    var contentsTargets: [String?] { outline.map { text(onPage: $0.page ?? 0, block: $0.block) } }

    /// The text of each link, and that of the block or the address that it leads to.
    var links: [String] {
        stretches { style in
            switch style {
            case .link(.page(let page, let block)): " > " + (text(onPage: page, block: block) ?? "nowhere")
            case .link(.address(let address)): " > " + address
            default: nil
            }
        }
    }

    func texts(in wanted: PageText.Span.Style) -> [String] { stretches { $0 == wanted ? "" : nil } }
    func cover() throws -> [UInt8]? { try bench.reader.cover(of: source) }
    func firstPage() throws -> Page { try bench.reader.page(1, of: source) }

    func pictures() throws -> [[UInt8]?] {
        try blocks.filter { $0.kind == .picture }.map { block in
            try block.resource.flatMap { try bench.reader.resource(named: $0, of: source) }
        }
    }

    private func text(onPage page: Int, block: Int) -> String? { pages[safe: page - 1]?[safe: block]?.text }

    private func stretches(ending: (PageText.Span.Style) -> String?) -> [String] {
        blocks.flatMap { block in
            block.spans.compactMap { span in
                ending(span.style).map {
                    String(block.text.unicodeScalars.dropFirst(span.range.lowerBound).prefix(span.range.count)) + $0
                }
            }
        }.uniqued()
    }
}
