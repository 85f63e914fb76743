import Model
import Support

/// A part of one line of a fixed page, in shares of the page's width and height as it is drawn.
package struct PageArea: Sendable {
    /// From 0 to 1.
    private let shares: Box
    /// How far its line is turned clockwise.
    let quarterTurns: Int

    /// Nil if none of it is on the page.
    init?(_ box: Box, quarterTurns: Int, onPageOf size: (width: Double, height: Double)) {
        func share(_ value: Double, of whole: Double) -> Double {
            (value / whole).isFinite ? (value / whole).clamped(to: 0...1) : 0
        }
        shares = Box(
            left: share(box.left, of: size.width), top: share(box.top, of: size.height),
            right: share(box.right, of: size.width), bottom: share(box.bottom, of: size.height))
        self.quarterTurns = quarterTurns & 3
        guard shares.width > 0, shares.height > 0 else { return nil }
    }

    func box(onPageOf size: (width: Double, height: Double)) -> Box {
        Box(
            left: shares.left * size.width, top: shares.top * size.height, right: shares.right * size.width,
            bottom: shares.bottom * size.height)
    }
}

/// What is added to a page, or changed on it, when it is drawn or copied. The book's file stays as it is.
package struct PageMarks: Sendable {
    package struct Addition: Sendable {
        /// Of a highlight, its words. Of a sticky note, the place that it is level with, or none for the page's top.
        let areas: [PageArea]
        /// Nil for a sticky note.
        let colour: Annotation.Colour?
        let note: String

        package init(areas: [PageArea], colour: Annotation.Colour?, note: String = "") {
            self.areas = areas
            self.colour = colour
            self.note = note
        }
    }

    /// To one of the file's own annotations. What is nil stays.
    package struct Change: Sendable {
        let key: String
        package var colour: Annotation.Colour?
        package var note: String?
        package var removes: Bool = false

        package init(to annotation: FileAnnotation) { key = annotation.key }
        fileprivate init(key: String) { self.key = key }

        package var isEmpty: Bool { colour == nil && note == nil && !removes }
    }

    package var additions: [Addition] = []
    package var changes: [Change] = []

    package init() {}
}

extension PageMarks: WorkerReply {
    init(from message: inout Message) {
        additions = message.takeList {
            Addition(areas: $0.takeAreas(), colour: Annotation.Colour(rawValue: $0.takeText()), note: $0.takeText())
        }
        changes = message.takeList { message in
            var change = Change(key: message.takeText())
            change.colour = Annotation.Colour(rawValue: message.takeText())
            change.note = message.takeList { $0.takeText() }.first
            change.removes = message.takeFlag()
            return change
        }
    }

    func write(to message: inout Message) {
        message.add(list: additions) { message, addition in
            message.add(addition.areas)
            for text in [addition.colour?.rawValue ?? "", addition.note] { message.add(text) }
        }
        message.add(list: changes) { message, change in
            for text in [change.key, change.colour?.rawValue ?? ""] { message.add(text) }
            message.add(list: change.note.map { [$0] } ?? []) { $0.add($1) }
            message.add(change.removes)
        }
    }
}

/// For each stretch that was asked about, its areas.
struct StretchAreas: WorkerReply {
    let areas: [[PageArea]]

    init(areas: [[PageArea]]) { self.areas = areas }
    init(from message: inout Message) { areas = message.takeList { $0.takeAreas() } }
    func write(to message: inout Message) { message.add(list: areas) { $0.add($1) } }
}

extension Message {
    private static let areaScale: Double = 1e9

    mutating func add(_ stretch: Range<Int>) {
        add(stretch.lowerBound)
        add(stretch.upperBound)
    }

    mutating func takeStretch() -> Range<Int> {
        let start: Int = takeNumber().clamped(to: 0...Int(Int32.max))
        return start..<takeNumber().clamped(to: start...Int(Int32.max))
    }

    fileprivate mutating func add(_ areas: [PageArea]) {
        add(list: areas) { message, area in
            let box: Box = area.box(onPageOf: (Self.areaScale, Self.areaScale))
            for edge in [box.left, box.top, box.right, box.bottom] { message.add(Int(edge)) }
            message.add(area.quarterTurns)
        }
    }

    fileprivate mutating func takeAreas() -> [PageArea] {
        takeList { message in
            let edges: [Double] = (0..<4).map { _ in Double(message.takeNumber()) }
            return PageArea(
                Box(left: edges[0], top: edges[1], right: edges[2], bottom: edges[3]),
                quarterTurns: message.takeNumber(), onPageOf: (Self.areaScale, Self.areaScale))
        }.compactMap(\.self)
    }
}
