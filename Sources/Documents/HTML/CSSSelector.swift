import Support
import TextTools

/// A CSS selector made of tags, classes, ids and `epub:type`, with descendants and children: `.poem p > span`.
struct CSSSelector {
    struct Step {
        var tag: String?
        var classes: [String] = []
        var ids: [String] = []
        var meanings: [String] = []
        /// Of the step before, rather than any descendant.
        var isChild: Bool = false

        func matches(_ element: HTMLTag) -> Bool {
            (tag == nil || tag == element.name) && classes.allSatisfy(element.classes.contains)
                && ids.allSatisfy(element.anchors.contains) && meanings.allSatisfy(element.meanings.contains)
        }
    }

    private static let longest: Int = 300
    /// How far up an ancestor is looked for.
    private static let reach: Int = 32

    let subject: Step
    /// The nearest is last.
    let ancestors: [Step]
    let specificity: Int

    /// Nil for any other kind of selector.
    init?(_ written: String) {
        guard written.utf8.count <= Self.longest else { return nil }
        var steps: [Step] = []
        var isChild = false
        for word in written.replacing(">", with: " > ").utf8.split(whereSeparator: \.isSpace) {
            if word.elementsEqual(">".utf8) {
                isChild = true
                continue
            }
            guard var step = Self.step(Array(word)[...]) else { return nil }
            step.isChild = isChild
            steps.append(step)
            isChild = false
        }
        guard let last = steps.last else { return nil }
        subject = last
        ancestors = steps.dropLast()
        specificity = steps.reduce(0) { sum, step in
            let names: Int = step.classes.count + step.meanings.count
            return sum + step.ids.count * 10_000 + names * 100 + (step.tag == nil ? 0 : 1)
        }
    }

    /// Takes the nearest ancestor that fits each step and never goes back, so that it stays quick.
    func matches(_ tag: HTMLTag, inside open: [HTMLTag]) -> Bool {
        guard subject.matches(tag) else { return false }
        var rest = open.suffix(Self.reach)
        var isChild = subject.isChild
        for step in ancestors.reversed() {
            guard let found = rest.suffix(isChild ? 1 : Self.reach).lastIndex(where: step.matches) else { return false }
            rest = rest[..<found]
            isChild = step.isChild
        }
        return true
    }

    private static func step(_ written: ArraySlice<UInt8>) -> Step? {
        var rest = written
        func name() -> String? {
            let name = rest.prefix { $0 >= 0x80 || $0.isASCIILetterOrDigit || $0.equals("-") || $0.equals("_") }
            rest = rest[name.endIndex...]
            return String(decoding: name, as: UTF8.self).nonEmpty
        }
        var step = Step(tag: name()?.lowercased())
        while let sign = rest.popFirst() {
            if sign.equals("."), let name = name() {
                step.classes.append(name)
            } else if sign.equals("#"), let name = name() {
                step.ids.append(name)
            } else if sign.equals("["), rest.starts(with: "epub|type".utf8), let end = rest.firstIndex(of: 0x5D) {
                let value = rest[..<end].drop { !$0.equals("=") }.filter { !"=\"'".utf8.contains($0) }
                step.meanings.append(HTMLTag.meaning(of: String(decoding: value, as: UTF8.self)))
                rest = rest[end...].dropFirst()
            } else if !sign.equals("*") {
                return nil
            }
        }
        return step
    }
}
