import Support

extension PDFCopy {
    /// Poppler walks a wide tree faster than it can be checked here.
    private static let mostKids: Int = 64

    /// Empties the branches of the page tree that come before a page, since poppler loads every page on its way to one.
    /// False, and the copy is of no use, if the tree is too wide or its counts do not add up.
    mutating func dropPages(before number: Int) -> Bool {
        guard var node = object(references.root)?["Pages"]?.reference.flatMap({ object($0) }) else { return false }
        var toSkip = number - 1
        var seen: Set<Int> = []
        for _ in 0..<SizeLimit.nesting {
            guard let links = node["Kids"]?.elements else { return toSkip == 0 && node["Type"] == .name("Page") }
            guard links.count <= Self.mostKids else { return false }
            var kids: [(number: Int, node: PDFObject, pages: Int)] = []
            for link in links {
                guard let number = link.reference, seen.insert(number).inserted, let kid = object(number),
                    let pages = kid["Kids"] == nil ? 1 : kid["Count"]?.integer
                else { return false }
                kids.append((number, kid, pages))
            }
            guard kids.reduce(0, { $0 + $1.pages }) == node["Count"]?.integer else { return false }
            var rest = kids[...]
            while let kid = rest.first, kid.pages <= toSkip {
                replace(kid.number, with: "<</Type/Pages/Kids[]/Count 0>>".utf8)
                toSkip -= kid.pages
                rest.removeFirst()
            }
            guard let next = rest.first else { return false }
            node = next.node
        }
        return false
    }
}
