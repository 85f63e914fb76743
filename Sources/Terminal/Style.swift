package struct Style: OptionSet, Sendable {
    package static let bold: Style = Style(rawValue: 1)
    package static let dim: Style = Style(rawValue: 2)
    package static let inverse: Style = Style(rawValue: 4)
    package static let red: Style = Style(rawValue: 8)
    package static let yellow: Style = Style(rawValue: 16)
    package static let cyan: Style = Style(rawValue: 32)
    package static let green: Style = Style(rawValue: 64)
    package static let italic: Style = Style(rawValue: 128)
    package static let underline: Style = Style(rawValue: 256)
    package static let blue: Style = Style(rawValue: 512)
    package static let purple: Style = Style(rawValue: 1024)
    /// Black on a pale colour. Both are fixed, so that it reads the same on a dark terminal and a light one.
    package static let onYellow: Style = Style(rawValue: 1 << 11)
    package static let onGreen: Style = Style(rawValue: 1 << 12)
    package static let onBlue: Style = Style(rawValue: 1 << 13)
    package static let onRed: Style = Style(rawValue: 1 << 14)
    package static let onPurple: Style = Style(rawValue: 1 << 15)
    /// White on a deep colour.
    package static let selected: Style = Style(rawValue: 1 << 16)
    /// A key to press, which stands in a text.
    package static let label: Style = Style(rawValue: 1 << 17)
    package static let heading: Style = [.bold, .cyan]
    package static let match: Style = [.bold, .yellow]

    private static let pale: Style = [.onYellow, .onGreen, .onBlue, .onRed, .onPurple]
    private static let codes: [(style: Style, code: String)] = [
        (.bold, "1"), (.dim, "2"), (.italic, "3"), (.underline, "4"), (.inverse, "7"), (.red, "31"), (.green, "32"),
        (.yellow, "33"), (.blue, "34"), (.purple, "35"), (.cyan, "36"), (.onYellow, "38;5;16;48;5;229"),
        (.onGreen, "38;5;16;48;5;157"), (.onBlue, "38;5;16;48;5;153"), (.onRed, "38;5;16;48;5;217"),
        (.onPurple, "38;5;16;48;5;183"), (.selected, "38;5;231;48;5;25"), (.label, "1;38;5;231;48;5;161"),
    ]

    package let rawValue: UInt32

    package init(rawValue: UInt32) { self.rawValue = rawValue }

    /// The standard one is not specialised in other modules, and the reader asks for a style for every glyph.
    package init(arrayLiteral styles: Style...) { rawValue = styles.reduce(0) { $0 | $1.rawValue } }

    /// What must still be seen on a terminal without colour.
    var withoutColour: Style {
        if contains(.label) { return [.inverse, .bold] }
        if contains(.selected) { return intersection(.underline).union(.inverse) }
        return isDisjoint(with: Self.pale) ? intersection(.inverse) : intersection(.bold).union(.underline)
    }

    /// Adds the escape sequence that turns it on.
    func render(into bytes: inout [UInt8]) {
        bytes.append(0x1B)
        var separator: UInt8 = UInt8(ascii: "[")
        for index in Self.codes.indices where contains(Self.codes[index].style) {
            bytes.append(separator)
            bytes += Self.codes[index].code.utf8
            separator = UInt8(ascii: ";")
        }
        bytes.append(UInt8(ascii: "m"))
    }
}
