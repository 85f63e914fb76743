/// A rectangle on a page, from the top left. Always finite, and small enough to become an `Int`.
struct Box {
    var left: Double
    var top: Double
    var right: Double
    var bottom: Double

    var width: Double { right - left }
    var height: Double { bottom - top }
    /// Between its left and its right.
    var centre: Double { (left + right) / 2 }
    /// Between its top and its bottom.
    var middle: Double { (top + bottom) / 2 }
    var mirrored: Box { Box(left: -right, top: top, right: -left, bottom: bottom) }

    func union(_ other: Box) -> Box {
        Box(
            left: min(left, other.left), top: min(top, other.top), right: max(right, other.right),
            bottom: max(bottom, other.bottom))
    }

    func holdsCentre(of other: Box) -> Bool {
        other.centre >= left && other.centre <= right && other.middle >= top && other.middle <= bottom
    }

    /// Whether the two are on one line of text.
    func isLevel(with other: Box) -> Bool {
        min(bottom, other.bottom) - max(top, other.top) > min(height, other.height) * 0.45
    }

    /// Anticlockwise about the origin.
    func turnedBack(by quarterTurns: Int) -> Box {
        (0..<quarterTurns).reduce(self) { box, _ in
            Box(left: box.top, top: -box.right, right: box.bottom, bottom: -box.left)
        }
    }

    /// Clockwise about the origin.
    func turned(by quarterTurns: Int) -> Box { turnedBack(by: (4 - quarterTurns % 4) % 4) }

    /// Clockwise together with its page, whose top left stays the origin.
    func turned(by quarterTurns: Int, onPageOf size: (width: Double, height: Double)) -> Box {
        let page: Box = Box(left: 0, top: 0, right: size.width, bottom: size.height).turned(by: quarterTurns)
        return turned(by: quarterTurns).measured(from: page)
    }

    /// With the top left of `page` as the origin.
    func measured(from page: Box) -> Box {
        Box(left: left - page.left, top: top - page.top, right: right - page.left, bottom: bottom - page.top)
    }

    /// From PDF's own measure, which runs up from the bottom of the page.
    func flipped(inPageOfHeight height: Double) -> Box {
        Box(left: left, top: height - bottom, right: right, bottom: height - top)
    }
}

extension [Box] {
    var sides: (left: Double, right: Double) { (lazy.map(\.left).min() ?? 0, lazy.map(\.right).max() ?? 0) }
}
