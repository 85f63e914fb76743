import Support
import TextTools

/// The little of a book's CSS that changes what its text means. Many books mark italics in no other way.
///
/// Nothing is ever hidden, since notes often are until they are asked for.
struct Stylesheet {
    private struct Rule {
        let selector: CSSSelector
        let look: Look
        let order: Int
    }

    /// For one class or tag, so that no stylesheet makes a tag slow. The last are kept.
    private static let mostRules: Int = 64
    /// A rule for any other tag counts only if it names a class.
    private static let styledTags: Set<String> = [
        "span", "a", "em", "i", "b", "strong", "cite", "small", "big", "code", "label", "abbr", "time", "q", "ol", "ul",
        "li",
    ]

    private var rulesByClass: [String: [Rule]] = [:]
    private var rulesByTag: [String: [Rule]] = [:]
    private var count: Int = 0

    mutating func add(_ css: [UInt8]) {
        var depth = 0
        var selectors: [UInt8] = []
        var run: [UInt8] = []
        var rest = css[...]
        while let byte = rest.popFirst() {
            if byte.equals("/") && rest.first?.equals("*") == true {
                let slash: Int? = rest.indices.dropFirst(2).first { css[$0].equals("/") && css[$0 - 1].equals("*") }
                rest = css[(slash.map { $0 + 1 } ?? css.count)...]
            } else if byte.equals("{") {
                depth += 1
                // Rules inside `@media` are for some devices only.
                selectors = depth == 1 ? run : []
                run = []
            } else if byte.equals("}") {
                depth = max(0, depth - 1)
                if !selectors.isEmpty { add(Look(String(decoding: run, as: UTF8.self)), for: selectors) }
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
        guard count > 0 else {
            self = other
            return
        }
        let earlier = count
        func later(_ rules: [Rule]) -> [Rule] {
            rules.map { Rule(selector: $0.selector, look: $0.look, order: $0.order + earlier) }
        }
        rulesByClass.merge(other.rulesByClass.mapValues(later)) { ($0 + $1).suffix(Self.mostRules) }
        rulesByTag.merge(other.rulesByTag.mapValues(later)) { ($0 + $1).suffix(Self.mostRules) }
        count += other.count
    }

    /// - Parameter open: Its ancestors, with the nearest last.
    func look(of tag: HTMLTag, inside open: [HTMLTag]) -> Look {
        var look = Look()
        if count > 0 {
            var found: [Rule] = []
            func gather(_ rules: [Rule]?) {
                guard let rules else { return }
                for rule in rules where rule.selector.matches(tag, inside: open) { found.append(rule) }
            }
            gather(rulesByTag[tag.name])
            for name in tag.classes { gather(rulesByClass[name]) }
            if found.count > 1 {
                found.sort { ($0.selector.specificity, $0.order) < ($1.selector.specificity, $1.order) }
            }
            for rule in found { look.override(with: rule.look) }
        }
        if let style = tag.style { look.override(with: Look(style)) }
        return look
    }

    private mutating func add(_ look: Look, for selectors: [UInt8]) {
        guard !look.isEmpty else { return }
        for bytes in selectors.split(separator: UInt8(ascii: ",")) {
            let written = String(decoding: bytes, as: UTF8.self).trimmed
            let isQuotationMark = written == "q::before" || written == "q:before"
            guard let selector = CSSSelector(isQuotationMark ? "q" : written) else { continue }
            // Wider rules for type are mostly undone by selectors that are not read here.
            let isOfClass = selector.ancestors.isEmpty && !selector.subject.classes.isEmpty
            let look = isOfClass ? look : look.keeping(isQuotationMark ? .unquoted : .layout)
            guard !look.isEmpty else { continue }
            let rule = Rule(selector: selector, look: look, order: count)
            count += 1
            if let name = selector.subject.classes.last {
                rulesByClass[name] = rulesByClass[name, default: []].suffix(Self.mostRules - 1) + [rule]
            } else if let name = selector.subject.tag, Self.styledTags.contains(name) {
                rulesByTag[name] = rulesByTag[name, default: []].suffix(Self.mostRules - 1) + [rule]
            }
        }
    }
}
