import Support
import TextTools

/// The little of a book's CSS that changes what its text means. Many books mark italics in no other way.
///
/// Only selectors of one tag or class count. Nothing is ever hidden, since notes often are until they are asked for.
struct Stylesheet {
    struct Look: OptionSet {
        let rawValue: UInt8

        static let italic: Look = Look(rawValue: 1)
        static let bold: Look = Look(rawValue: 2)
        static let block: Look = Look(rawValue: 4)
        static let floating: Look = Look(rawValue: 8)
        static let raised: Look = Look(rawValue: 16)
        static let preformatted: Look = Look(rawValue: 32)
    }

    /// By `tag`, `.class` or `tag.class`.
    private var looks: [String: Look] = [:]
    /// The classes that any rule names, to pass quickly over the others.
    private var classes: Set<String> = []

    mutating func add(_ css: [UInt8]) {
        var depth = 0
        var selectors: [UInt8] = []
        var run: [UInt8] = []
        var rest = css[...]
        while let byte = rest.popFirst() {
            if byte.equals("/") && rest.first?.equals("*") == true {
                rest = rest[(rest.dropFirst().firstRange(of: "*/".utf8)?.upperBound ?? rest.endIndex)...]
            } else if byte.equals("{") {
                depth += 1
                // Rules inside `@media` are for some devices only.
                selectors = depth == 1 ? run : []
                run = []
            } else if byte.equals("}") {
                depth = max(0, depth - 1)
                if !selectors.isEmpty { add(Self.look(of: String(decoding: run, as: UTF8.self)), for: selectors) }
                selectors = []
                run = []
            } else if byte.equals(";") && depth == 0 {
                run = []
            } else {
                run.append(byte)
            }
        }
    }

    mutating func add(_ other: Stylesheet) {
        looks.merge(other.looks) { $0.union($1) }
        classes.formUnion(other.classes)
    }

    func look(ofClass name: String, on tag: String) -> Look {
        guard classes.contains(name) else { return [] }
        return (looks["." + name] ?? []).union(looks[tag + "." + name] ?? [])
    }

    /// - Parameter declarations: As in a `style` attribute.
    static func look(of declarations: String) -> Look {
        var look: Look = []
        for declaration in declarations.utf8.split(separator: UInt8(ascii: ";")) {
            let words = declaration.split { $0.isSpace || $0.equals(":") || $0.equals("!") }.prefix(2).map {
                String(decoding: $0.map(\.lowercased), as: UTF8.self)
            }
            switch (words.first, words.last) {
            case ("font-style", "italic"), ("font-style", "oblique"): look.insert(.italic)
            case ("font-weight", "bold"), ("font-weight", "bolder"), ("font-weight", "700"): look.insert(.bold)
            case ("display", "block"): look.insert(.block)
            case ("float", "left"), ("float", "right"), ("position", "absolute"): look.insert(.floating)
            case ("vertical-align", "super"): look.insert(.raised)
            case ("white-space", "pre"): look.insert(.preformatted)
            default: break
            }
        }
        return look
    }

    private mutating func add(_ look: Look, for selectors: [UInt8]) {
        guard !look.isEmpty else { return }
        for written in selectors.split(separator: UInt8(ascii: ",")) {
            let selector = String(decoding: written, as: UTF8.self).trimmed
            let parts = selector.split(separator: ".", omittingEmptySubsequences: false)
            guard parts.count == 2,
                selector.utf8.allSatisfy({ $0 >= 0x80 || $0.isASCIILetterOrDigit || "._-".utf8.contains($0) })
            else { continue }
            looks[parts[0].lowercased() + "." + parts[1], default: []].formUnion(look)
            classes.insert(String(parts[1]))
        }
    }
}
