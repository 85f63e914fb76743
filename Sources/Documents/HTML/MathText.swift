import Markup
import Support
import TextTools

/// Writes one formula of MathML on one line, as one would type it: `(a + 1)/2`, `10^3`, `x_i`, `√2`.
struct MathText {
    private struct Term {
        var text: String
        var name: String = ""
        /// It needs no brackets to be a part of a fraction, a power or a root.
        var isWhole: Bool = true

        var enclosed: String { isWhole ? text : "(\(text))" }
        var isOperator: Bool { name == "mo" }
    }

    private struct OpenElement {
        let name: String
        var attributes: [String: String] = [:]
        var terms: [Term] = []
        var bytes: [UInt8] = []

        mutating func endText() {
            let text = String(decoding: bytes, as: UTF8.self).unicodeScalars.filter { !invisible.contains($0.value) }
            if let text = String(text).singleLine.nonEmpty { terms.append(Term(text: text)) }
            bytes = []
        }
    }

    /// The unwritten signs for "times", "of" and the like.
    private static let invisible: ClosedRange<UInt32> = 0x2061...0x2064
    private static let spacedSigns: Set<Character> = Set("=≠≈≡∼≅∝<>≤≥≪≫+-−±∓×÷·⋅∗→←↔⇒⇐⇔↦∈∉⊂⊃⊆⊇∪∩∧∨")
    private static let openingSigns: Set<Character> = Set("([{⟨")
    private static let closingSigns: Set<Character> = Set(")]}⟩")

    private var open: [OpenElement]

    init(_ attributes: Attributes) { open = [OpenElement(name: "math", attributes: attributes.dictionary)] }

    /// How many elements are open, with `math` itself.
    var depth: Int { open.count }

    mutating func start(_ name: String, _ attributes: Attributes) {
        open[open.count - 1].endText()
        open.append(
            OpenElement(name: name, attributes: name == "mfenced" || name == "mfrac" ? attributes.dictionary : [:]))
    }

    mutating func add(_ bytes: UnsafeRawBufferPointer) { open[open.count - 1].bytes += bytes }

    mutating func end() {
        guard open.count > 1, var element = open.popLast() else { return }
        element.endText()
        open[open.count - 1].terms.append(Self.term(for: element))
    }

    mutating func finish() -> String {
        while open.count > 1 { end() }
        open[0].endText()
        return Self.row(open[0].terms).text.nonEmpty ?? open[0].attributes["alttext"] ?? ""
    }

    private static func term(for element: OpenElement) -> Term {
        let terms = element.terms
        func compound(_ text: String) -> Term { Term(text: text, name: element.name, isWhole: false) }
        switch (element.name, terms.count) {
        case ("annotation", _), ("annotation-xml", _), ("mphantom", _): return Term(text: "")
        case ("mi", _), ("mn", _), ("mo", _), ("mtext", _), ("ms", _), ("mspace", _), ("mprescripts", _):
            let text = terms.map(\.text).joined(separator: " ")
            return Term(text: text, name: element.name, isWhole: !text.contains(" "))
        case ("mfrac", 2):
            // Without its bar it is a binomial coefficient, whose brackets stand around it.
            let bar = element.attributes["linethickness"]?.prefix { $0.isNumber || $0 == "." }
            if bar.flatMap({ Double($0) }) == 0 { return compound(terms[0].text + "; " + terms[1].text) }
            return compound(terms[0].enclosed + "/" + terms[1].enclosed)
        case ("msup", 2), ("mover", 2): return compound(base(terms[0]) + script("^", terms[1]))
        case ("msub", 2), ("munder", 2): return compound(base(terms[0]) + script("_", terms[1]))
        case ("msubsup", 3), ("munderover", 3), ("mmultiscripts", 1...):
            let after = terms.dropFirst().prefix { $0.name != "mprescripts" }
            return compound(scripts(terms.dropFirst(after.count + 2)) + base(terms[0]) + scripts(after))
        case ("msqrt", _): return compound("√" + row(terms).enclosed)
        case ("mroot", 2): return compound(terms[0].enclosed + "^(1/\(terms[1].enclosed))")
        case ("mfenced", _):
            let separator = element.attributes["separators"].map { String($0.trimmed.prefix(1)) } ?? ","
            let inside = terms.map(\.text).joined(separator: separator + " ")
            return Term(text: (element.attributes["open"] ?? "(") + inside + (element.attributes["close"] ?? ")"))
        case ("mtable", _): return compound(terms.compactMap(\.text.nonEmpty).joined(separator: "; "))
        case ("mtr", _), ("mlabeledtr", _): return row(terms, gap: " ")
        default: return row(terms)
        }
    }

    private static func base(_ term: Term) -> String { term.name == "msub" ? term.text : term.enclosed }

    private static func script(_ sign: String, _ term: Term) -> String {
        term.text.allSatisfy("′″‴'°".contains) ? term.text : sign + term.enclosed
    }

    /// Lower and upper ones take turns.
    private static func scripts(_ terms: ArraySlice<Term>) -> String {
        terms.enumerated().map { script($0.offset.isMultiple(of: 2) ? "_" : "^", $0.element) }.joined()
    }

    private static func row(_ all: [Term], gap: String = "") -> Term {
        let terms = all.filter { !$0.text.isEmpty || $0.name == "mspace" }
        guard terms.count > 1 else { return terms.first ?? Term(text: "") }
        var text = ""
        var isSpaceDue = false
        for (number, term) in terms.enumerated() {
            let previous = terms[safe: number - 1]
            // A sign with nothing to its left, as in `−1`, stays with what follows.
            let hasLeft = previous.map { !$0.isOperator || $0.text.allSatisfy(isPostfix) } ?? false
            let isSpaced = term.isOperator && hasLeft && term.text.allSatisfy(spacedSigns.contains)
            let isApart = isSpaceDue || isSpaced || previous.map { needSpace($0, term) } == true
            if !text.isEmpty { text += isApart ? " " : gap }
            text += term.text
            isSpaceDue = isSpaced || term.name == "mspace" || (term.isOperator && [",", ";"].contains(term.text))
        }
        return Term(text: text.trimmed, isWhole: isBracketed(terms))
    }

    private static func isPostfix(_ sign: Character) -> Bool { closingSigns.contains(sign) || "!|′%".contains(sign) }

    /// `2x` and `f(x)` need none, but `sin x`, `2 1/2` and `x^2 y` do.
    private static func needSpace(_ left: Term, _ right: Term) -> Bool {
        func isWord(_ term: Term) -> Bool {
            term.name == "mtext" || (term.text.dropFirst().first != nil && term.text.allSatisfy(\.isLetter))
        }
        if right.isOperator || left.isOperator {
            return left.isOperator ? isWord(left) && !right.isOperator : isWord(right)
        }
        if right.text.first.map(openingSigns.contains) == true && left.isWhole { return left.name == "mtext" }
        return !left.isWhole || isWord(left) || isWord(right) || right.name == "mfrac"
            || right.text.first?.isNumber == true || (right.text.dropFirst().first?.isLetter == true && !right.isWhole)
    }

    /// Whether its first bracket is closed by its last term.
    private static func isBracketed(_ terms: [Term]) -> Bool {
        var depth = 0
        for (number, term) in terms.enumerated() {
            if term.isOperator, let sign = term.text.first {
                depth += openingSigns.contains(sign) ? 1 : closingSigns.contains(sign) ? -1 : 0
            }
            if depth <= 0 { return number == terms.count - 1 }
        }
        return false
    }
}
