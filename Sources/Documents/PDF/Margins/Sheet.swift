/// A page's lines with their positions, from any source.
struct Sheet {
    let fragments: [Fragment]
    /// The whole page, in the measure of the fragments. Nil if their positions are made up, and it has no margins then.
    let area: Box?
    /// What the file calls the page, if that is not just its position.
    let label: String?
    let bodyHeight: Double
    /// From the outside in.
    let head: [EdgeRow]
    let foot: [EdgeRow]

    init(_ fragments: [Fragment], area: Box?, label: String? = nil) {
        self.fragments = fragments
        self.area = area
        self.label = label
        let bodyHeight = fragments.bodyHeight
        self.bodyHeight = bodyHeight
        (head, foot) = area.map { EdgeRow.rows(of: fragments, in: $0, bodyHeight: bodyHeight) } ?? ([], [])
    }

    /// Its numbers that stand by themselves.
    var distinctNumbers: [PageNumber] { (foot.prefix(1) + head.prefix(1)).flatMap(\.numbers).filter(\.isDistinct) }

    func hasSameText(as other: Sheet) -> Bool { fragments.elementsEqual(other.fragments) { $0.text == $1.text } }
}
