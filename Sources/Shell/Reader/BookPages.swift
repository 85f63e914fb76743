import Model
import Support

/// A book's pages, each read when it is first needed. One that cannot be read does not stop the others.
final class BookPages {
    struct Leaf {
        let page: Page
        let paragraphs: [PageText.Paragraph]
        /// Whether it has been asked for the links and stresses that stored text may lack.
        var hasSpans: Bool = false
    }

    private static let mostKept: Int = 200

    let count: Int
    let areFixed: Bool
    private let read: (Int) throws -> Page
    private var leaves: [Int: Leaf] = [:]
    /// These are never tried again, since each may cost the whole time limit.
    private(set) var failures: [Int: Failure] = [:]

    init(count: Int, areFixed: Bool, read: @escaping (Int) throws -> Page) {
        self.count = max(1, count)
        self.areFixed = areFixed
        self.read = read
    }

    /// Nil if it cannot be read, or there is no such page.
    subscript(number: Int) -> Leaf? {
        if let known = leaves[number] { return known }
        guard (1...count).contains(number), failures[number] == nil else { return nil }
        do {
            try Cancellation.check()
            keep(try read(number), as: number)
        } catch {
            failures[number] = Failure(error)
        }
        return leaves[number]
    }

    func keep(_ page: Page, as number: Int) {
        if leaves.count >= Self.mostKept { leaves = [:] }
        leaves[number] = Leaf(page: page, paragraphs: page.text.paragraphs(onPage: number))
    }

    /// True if the page has changed.
    func addSpans(to number: Int, from read: (Int) throws -> Page) rethrows -> Bool {
        guard let leaf = leaves[number], !leaf.hasSpans else { return false }
        leaves[number]?.hasSpans = true
        let page = try read(number)
        guard page != leaf.page else { return false }
        leaves[number] = Leaf(page: page, paragraphs: page.text.paragraphs(onPage: number), hasSpans: true)
        return true
    }

    var wasInterrupted: Bool { failures.values.contains { $0.kind == .cancelled } }

    func forgetInterruptions() { failures = failures.filter { $0.value.kind != .cancelled } }

    /// Where a link, a chapter or a printed page leads.
    func point(onPage number: Int, block: Int) -> TextPoint {
        let page = number.clamped(to: 1...count)
        return TextPoint(page: page, offset: block > 0 ? self[page]?.page.text.offset(ofBlock: block) ?? 0 : 0)
    }

    /// The number of the block that shows at a point.
    func block(at point: TextPoint) -> Int {
        let blocks = self[point.page]?.page.text.blocks ?? []
        var end = 0
        let found = blocks.firstIndex { block in
            end += block.text.unicodeScalars.count + 1
            return end > point.offset && block.kind != .margin
        }
        return found ?? blocks.count
    }
}
