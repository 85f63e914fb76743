import Model
import Support

/// The part of a book that is on the screen.
///
/// It is held by a point of the text, which only the user moves. So no number of resizes makes it drift.
struct Viewport {
    /// Enough to show the same lines again.
    struct Hold: Equatable {
        let point: TextPoint
        /// The row of the screen that has the point.
        var row: Int = 0
    }

    private(set) var flow: BookFlow
    private(set) var height: Int
    private(set) var hold: Hold
    private(set) var top: BookFlow.Position

    init(_ flow: BookFlow, height: Int, at point: TextPoint) {
        self.flow = flow
        self.height = height
        hold = Hold(point: point)
        top = BookFlow.Position(page: point.page, line: 0)
        show(point)
    }

    var point: TextPoint { hold.point }
    var lines: [PageText.Line] { flow.lines(from: top, count: height) }
    var showsStart: Bool { flow.position(top, movedBy: -1) == top }
    var showsEnd: Bool { flow.lines(from: top, count: height + 1).count <= height }

    /// In reading order.
    var links: [PageText.Link] { lines.flatMap(\.glyphs).compactMap(\.link).uniqued(by: \.extent) }

    /// Nil if it is not on the screen.
    func row(of point: TextPoint) -> Int? { lines.firstIndex { $0.glyphs.contains { $0.point == point } } }

    mutating func refit(to flow: BookFlow, height: Int) {
        self.flow = flow
        self.height = height
        restore(hold)
    }

    mutating func restore(_ hold: Hold) {
        self.hold = hold
        top = flow.position(flow.position(of: hold.point), movedBy: -min(hold.row, max(0, height - 1)))
    }

    /// At the top, under the mark of its page if it comes first there.
    mutating func show(_ point: TextPoint) {
        let above = flow.lines(from: flow.position(flow.position(of: point), movedBy: -1), count: 1).first
        restore(Hold(point: point, row: above?.pageMark == point.page && above?.start == nil ? 1 : 0))
    }

    /// Scrolls only if need be, and then so that some lines come before the point.
    mutating func reveal(_ point: TextPoint) {
        restore(Hold(point: point, row: row(of: point).flatMap { $0 < height - 1 ? $0 : nil } ?? height / 3))
    }

    /// As if the user had scrolled there, so that the place is the top line.
    mutating func show(_ point: TextPoint, atRow row: Int) {
        restore(Hold(point: point, row: row))
        scroll(by: 0)
    }

    mutating func scroll(by distance: Int) {
        top = flow.position(top, movedBy: distance)
        for (row, line) in lines.enumerated() {
            guard let start = line.start else { continue }
            hold = Hold(point: start, row: row)
            return
        }
    }
}
