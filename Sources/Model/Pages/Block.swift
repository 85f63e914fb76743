extension PageText {
    /// The unit that every format's pages are made of.
    package struct Block: Equatable, Sendable {
        /// The raw value begins the block's line in `stored`, so it never changes.
        package enum Kind: UInt8, CaseIterable, Sendable {
            case heading = 0x3D  // =
            case paragraph = 0x3A  // :
            /// Its text is a bullet, number or term, then a tab, then the rest.
            case listItem = 0x2A  // *
            /// One line that keeps its spacing. A table whose cells cannot be told apart comes as these too.
            case code = 0x7C  // |
            /// One row, with a tab between cells.
            case table = 0x2B  // +
            /// Its text is the caption, which may be empty.
            case picture = 0x23  // #
            /// A paragraph that is set off as another's words.
            case quotation = 0x3E  // >
            /// One line of a poem, or any line that its author ended.
            case verse = 0x2F  // /
            /// A running head or foot, or the page's number. It can be found, but is no part of the text.
            case margin = 0x7E  // ~
        }

        // The small ones stand together, which saves a book of many paragraphs 16 bytes for each.
        package var kind: Kind
        /// No blank line comes before it.
        package var followsClosely: Bool
        /// It is the rest of the last block of the page before. They join with a space, unless that ends in `wordBreak`.
        package var continuesPrevious: Bool = false
        package var indent: Int
        /// One sanitized line, which does not begin with a space.
        package var text: String
        package var spans: [Span]
        /// What a picture is called inside its book.
        package var resource: String?

        package init(
            _ kind: Kind, _ text: String, indent: Int = 0, followsClosely: Bool = false, spans: [Span] = [],
            resource: String? = nil
        ) {
            self.kind = kind
            self.indent = indent
            self.text = text
            self.followsClosely = followsClosely
            self.spans = spans
            self.resource = resource
        }
    }

    /// A stretch of a block's text that is stressed or leads somewhere. Spans may overlap.
    package struct Span: Equatable, Sendable {
        package enum Style: Equatable, Sendable {
            case emphasis, strong, code
            /// On a space in a table's cell, at which a new line begins.
            case lineBreak
            case link(Target)
        }

        package enum Target: Equatable, Sendable {
            /// In the same file: a page from 1, and a block of it from 0.
            case page(Int, block: Int)
            /// As the book gives it, so of any scheme.
            case address(String)
        }

        package let style: Style
        /// In Unicode scalars. Read from `stored`, it is never empty and lies within the text.
        package let range: Range<Int>

        package init(_ style: Style, _ range: Range<Int>) {
            self.style = style
            self.range = range
        }
    }
}
