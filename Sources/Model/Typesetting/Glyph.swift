import TextTools

extension PageText {
    /// A character on its way to the screen. It keeps its place in the book through wrapping and reordering.
    package struct Glyph: Equatable, Sendable {
        package let character: Character
        package let width: Int
        /// Nil for what the layout adds, such as indentation.
        package var point: TextPoint?
        package var look: Look
        package var link: Link?
        /// As `Direction` counts.
        package var level: UInt8 = 0
        var canBeginLine: Bool = false
        /// A space at which a line must end.
        var endsLine: Bool = false
        /// The first of its page, in a paragraph that began on an earlier one.
        var beginsPage: Bool = false

        init(_ character: Character, at point: TextPoint? = nil, look: Look = []) {
            self.character = character
            self.point = point
            self.look = look
            width = character.displayWidth
        }

        var isSpace: Bool { character == " " }

        /// Such as a word joiner or a direction mark. It steers the layout, and a terminal may draw it as a box.
        var isInvisible: Bool {
            width == 0 && character.unicodeScalars.allSatisfy { $0.properties.generalCategory == .format }
        }
    }

    package struct Look: OptionSet, Sendable {
        package static let emphasis: Look = Look(rawValue: 1)
        package static let strong: Look = Look(rawValue: 2)
        package static let code: Look = Look(rawValue: 4)
        /// Not the author's words.
        package static let aside: Look = Look(rawValue: 8)
        package static let match: Look = Look(rawValue: 16)

        package let rawValue: UInt8

        package init(rawValue: UInt8) { self.rawValue = rawValue }
    }

    /// What a cursor can rest on.
    package struct Link: Equatable, Sendable {
        package enum Destination: Equatable, Sendable {
            case text(Span.Target)
            /// By the name of its resource, if the book holds it.
            case picture(String?)
        }

        package let destination: Destination
        package let extent: ClosedRange<TextPoint>
    }

    package struct Line: Equatable, Sendable {
        package enum Role: Sendable { case heading, prose, verbatim }

        package static let blank: Line = Line([], role: .prose)

        /// In reading order.
        package let glyphs: [Glyph]
        package let role: Role
        package let isRightToLeft: Bool
        /// The page that begins in or after it.
        package var pageMark: Int?
        /// The width of the code or table that it is a part of.
        package var extent: Int = 0

        init(_ glyphs: [Glyph], role: Role, isRightToLeft: Bool = false) {
            self.role = role
            self.isRightToLeft = isRightToLeft
            pageMark = glyphs.last(where: \.beginsPage)?.point?.page
            var shown = glyphs.filter { !$0.isInvisible }
            while shown.last?.isSpace == true { shown.removeLast() }
            for index in shown.indices where shown[index].point == nil { shown[index].level = isRightToLeft ? 1 : 0 }
            self.glyphs = shown
        }

        package var text: String { String(glyphs.map(\.character)) }
        package var width: Int { glyphs.width }
        /// Nil if it has none of the book's text.
        package var start: TextPoint? { glyphs.first { $0.point != nil }?.point }
    }
}

extension Collection<PageText.Glyph> {
    var width: Int { reduce(0) { $0 + $1.width } }
}

extension [PageText.Glyph] {
    static func spaces(_ count: Int) -> Self { Self(repeating: PageText.Glyph(" "), count: Swift.max(0, count)) }

    static func aside(_ text: String, at point: TextPoint? = nil) -> Self {
        text.map { PageText.Glyph($0, at: point, look: .aside) }
    }
}
