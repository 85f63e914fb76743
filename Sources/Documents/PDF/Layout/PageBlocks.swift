import Model
import Support

/// The blocks that a page's lines make, in reading order.
struct PageBlocks {
    var blocks: [PageText.Block] = []
    /// For each block, where the pieces of its text stand, in their order. Empty unless asked for.
    private(set) var places: [[Box]] = []

    init(_ fragments: [Fragment], keepingPlaces: Bool = false) {
        let joiner = LineJoiner(page: fragments)
        let bodyHeight = fragments.bodyHeight
        // Seen in a mirror, a page of Arabic has its indents, bullets and first column where the rules expect them.
        let isMirrored = fragments.areMostlyRightToLeft
        for fragments in Columns.regions(of: isMirrored ? fragments.map(\.mirrored) : fragments) {
            var builder = BlockBuilder(
                Region(fragments, bodyHeight: bodyHeight), joiner: joiner, isMirrored: isMirrored,
                keepsPlaces: keepingPlaces)
            var added = builder.build()[...]
            var addedPlaces = (isMirrored ? builder.places.map { $0.map(\.mirrored) } : builder.places)[...]
            // A sentence may run on from one column into the next.
            if let last = blocks.last, let first = added.first, last.kind == .paragraph, first.kind == .paragraph,
                last.text.utf8.count > 60, first.text.beginsInLowerCase,
                last.text.unicodeScalars.last.map({ $0.properties.isAlphabetic || $0 == "-" || $0 == "," }) == true
            {
                joiner.append(added.removeFirst().text, to: &blocks[blocks.count - 1].text)
                if let boxes = addedPlaces.popFirst() { places[places.count - 1] += boxes }
            }
            blocks += added
            places += addedPlaces
        }
    }

    /// The block that a link to this point means: the first that is not above it or to its left.
    func block(atLeft left: Double, top: Double) -> Int? {
        places.firstIndex { $0.contains { $0.middle > top && $0.right > left } }
    }
}

extension [Fragment] {
    /// The height that most of the prose does not exceed. Footnotes and code are often smaller.
    var bodyHeight: Double {
        let prose = lazy.filter { $0.pitch == nil }.map(\.extent)
        let extents = (prose.isEmpty ? map(\.extent) : [(height: Double, count: Int)](prose))
            .sorted { $0.height < $1.height }
        var remaining = extents.reduce(0) { $0 + $1.count } * 2 / 3
        return extents.first { extent in
            remaining -= extent.count
            return remaining < 0
        }?.height ?? 1
    }

    fileprivate var areMostlyRightToLeft: Bool {
        let turned = reduce(0) { $0 + ($1.text.mayHoldRightToLeft && $1.text.isMostlyRightToLeft ? $1.glyphCount : 0) }
        return turned * 2 > reduce(0) { $0 + $1.glyphCount }
    }
}

extension Fragment {
    fileprivate var extent: (height: Double, count: Int) { (box.height, glyphCount) }

    var mirrored: Fragment {
        var mirrored = self
        mirrored.box = box.mirrored
        return mirrored
    }
}
