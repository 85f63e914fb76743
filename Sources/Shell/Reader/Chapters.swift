import Model
import Support

extension Navigation {
    /// An entry that covers more pages than this, or a third of the book, is a part, and its children are chapters.
    private static let longestChapter: Int = 60

    /// The entries of the contents that the status line names and the chapter keys stop at, in reading order.
    func chapters(pageCount: Int) -> [OutlineEntry] {
        var ends = [Int](repeating: pageCount + 1, count: outline.count)
        var open: [Int] = []
        for (index, entry) in outline.enumerated() {
            guard let page = entry.page else { continue }
            while let last = open.last, outline[last].depth >= entry.depth {
                ends[last] = page
                open.removeLast()
            }
            open.append(index)
        }
        var chapters: [OutlineEntry] = []
        var depthOfChapter = Int.max
        for (entry, end) in zip(outline, ends) where entry.depth <= depthOfChapter {
            let isPart = entry.page.map { end - $0 > min(Self.longestChapter, pageCount / 3) } ?? true
            depthOfChapter = isPart ? .max : entry.depth
            if entry.page != nil { chapters.append(entry) }
        }
        return chapters.sorted { $0.start < $1.start }
    }
}

extension OutlineEntry {
    var start: (page: Int, block: Int) { (page ?? 1, block) }
}
