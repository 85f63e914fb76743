import Support
import TextTools

/// What some CSS declarations say, of all that changes what a text means.
struct Look {
    struct Traits: OptionSet {
        let rawValue: UInt16

        static let italic: Traits = Traits(rawValue: 1)
        static let bold: Traits = Traits(rawValue: 2)
        static let raised: Traits = Traits(rawValue: 4)
        static let preformatted: Traits = Traits(rawValue: 8)
        static let block: Traits = Traits(rawValue: 16)
        static let left: Traits = Traits(rawValue: 32)
        static let right: Traits = Traits(rawValue: 64)
        static let positioned: Traits = Traits(rawValue: 128)
        static let unquoted: Traits = Traits(rawValue: 256)

        static let floating: Traits = [.left, .right]
        static let layout: Traits = [.block, .floating, .positioned, .unquoted]
    }

    private static let numberings: [String: Numbering] = [
        "none": .unmarked, "disc": .bullets, "circle": .bullets, "square": .bullets, "decimal": .decimal,
        "lower-alpha": .letters(areCapitals: false), "lower-latin": .letters(areCapitals: false),
        "upper-alpha": .letters(areCapitals: true), "upper-latin": .letters(areCapitals: true),
        "lower-roman": .roman(areCapitals: false), "upper-roman": .roman(areCapitals: true),
    ]

    private(set) var numbering: Numbering?
    /// As it is written. It tells whether two positioned pieces are on one line.
    private(set) var top: String?
    private var traits: Traits = []
    /// Those that it turns on or off.
    private var decided: Traits = []

    init() {}

    /// - Parameter declarations: As in a `style` attribute.
    init(_ declarations: String) {
        for declaration in declarations.utf8.split(separator: UInt8(ascii: ";")) {
            let words = declaration.split { $0.isSpace || $0.equals(":") || $0.equals("!") }.prefix(4).map {
                String(decoding: $0.map(\.lowercased), as: UTF8.self)
            }
            guard words.count > 1 else { continue }
            let value = words[1]
            switch words[0] {
            case "font-style": set(.italic, value == "italic" || value == "oblique")
            case "font-weight": set(.bold, ["bold", "bolder", "700"].contains(value))
            case "display" where value != "none": set(.block, ["block", "list-item", "flex", "table"].contains(value))
            case "float":
                set(.left, value == "left")
                set(.right, value == "right")
            case "position": set(.positioned, value == "absolute")
            case "top": top = value
            case "vertical-align": set(.raised, value == "super")
            case "white-space": set(.preformatted, value == "pre")
            case "quotes", "content": set(.unquoted, ["none", "\"\"", "''"].contains(value))
            case "list-style-type":
                numbering = Self.numberings[value] ?? (value.first?.isLetter == true ? .decimal : .bullets)
            case "list-style": numbering = words.compactMap { Self.numberings[$0] }.first ?? numbering
            default: break
            }
        }
    }

    var isEmpty: Bool { decided.isEmpty && numbering == nil && top == nil }

    /// Whether it has any of them.
    func has(_ wanted: Traits) -> Bool { !traits.isDisjoint(with: wanted) }

    func keeping(_ kept: Traits) -> Look {
        var look = self
        look.traits.formIntersection(kept)
        look.decided.formIntersection(kept)
        return look
    }

    mutating func override(with other: Look) {
        traits = traits.subtracting(other.decided).union(other.traits)
        decided.formUnion(other.decided)
        numbering = other.numbering ?? numbering
        top = other.top ?? top
    }

    private mutating func set(_ trait: Traits, _ isOn: Bool) {
        decided.insert(trait)
        if isOn { traits.insert(trait) } else { traits.remove(trait) }
    }
}
