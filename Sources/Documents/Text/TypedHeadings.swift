import Support
import TextTools

/// Tells the headings of a plain text by their words.
enum TypedHeadings {
    static let chapterLevel: Int = 2
    private static let longest: Int = 100
    /// These three sets are folded.
    private static let parts: Set<String> = folded(
        "part book volume act partie livre tome acte teil buch band akt parte libro livro acto atto deel часть книга том"
    )
    private static let chapters: Set<String> = folded(
        "chapter canto scene stave letter section appendix chapitre kapitel szene capítulo capitolo escena hoofdstuk "
            + "rozdział kapitola luku глава розділ")
    private static let loneWords: Set<String> = folded(
        "contents preface foreword introduction prologue epilogue afterword conclusion appendix footnotes glossary "
            + "vorwort einleitung nachwort prolog epilog prólogo epílogo prefacio предисловие пролог эпилог")
    private static let numberWords: Set<String> = folded(
        "one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty first second "
            + "third fourth fifth last premier première первая вторая третья")

    /// From 1. Nil unless it says that it is one, as `Chapter 12`, `PART TWO: The Sea` and `Epilogue` do.
    static func level(of line: TypedLine) -> Int? {
        guard line.width - line.indent <= longest, line.beginsWithCapital || line.beginsWide else { return nil }
        let text = line.bytes.string
        if text.hasPrefix("第") { return level(ofChinese: text) }
        let words = text.split(maxSplits: 3) { !$0.isLetter && !$0.isNumber }
        guard let first = words.first, first.startIndex == text.startIndex, first.count <= 12 else { return nil }
        let key = String(first).folded
        if words.count == 1 { return loneWords.contains(key) ? chapterLevel : nil }
        guard let level = parts.contains(key) ? 1 : chapters.contains(key) ? chapterLevel : nil else { return nil }
        let number = words[words.count > 2 && words[1].lowercased() == "the" ? 2 : 1]
        let rest = text[number.endIndex...]
        // "Chapter 3 explains why" is a sentence.
        if rest.first == "," || (rest.first == " " && rest.dropFirst().first?.isLowercase == true) { return nil }
        let isEvident = number.allSatisfy(\.isNumber) || isRoman(number) || numberWords.contains(String(number).folded)
        let isAllThereIs = rest.allSatisfy { $0 == "." } && (number.first?.isUppercase == true || rest.isEmpty)
        return isEvident || (level == chapterLevel && isAllThereIs) ? level : nil
    }

    /// For a line between blank ones, which may also be a bare number, or capitals after a wider gap.
    static func level(ofLone line: TypedLine, blankLinesBefore: Int) -> Int? {
        if let level = level(of: line) { return level }
        guard line.width - line.indent <= longest else { return nil }
        let text = line.bytes.string
        let number = text.hasSuffix(".") ? text.dropLast() : text[...]
        // Without its stop, a number is more likely that of a page.
        if isRoman(number) || (text.hasSuffix(".") && Int(number).map((1...999).contains) == true) {
            return chapterLevel + 1
        }
        let isCapitals = !text.contains(where: \.isLowercase) && text.count(where: \.isUppercase) >= 4
        let isBare = text.first.map { $0.isLetter || $0.isNumber } == true && !text.hasSuffix(",")
        return blankLinesBefore >= 2 && isCapitals && isBare && !line.hasColumns ? chapterLevel : nil
    }

    /// For a line with a row of `=` or `-` under it.
    static func level(of line: TypedLine, over next: TypedLine) -> Int? {
        guard let sign = next.bytes.first, next.isRule, !line.isRule, next.bytes.allSatisfy({ $0 == sign }),
            line.width <= longest, abs(line.width - next.width) <= 3
        else { return nil }
        return sign.equals("=") || sign.equals("*") ? 1 : sign.equals("-") ? chapterLevel : chapterLevel + 1
    }

    /// `Chapter 12`, with no name.
    static func isBareLabel(_ line: TypedLine) -> Bool {
        level(of: line) != nil && line.bytes.split(separator: 0x20).count == 2
    }

    /// Whether it could be the name of a chapter, and not its first words or the heading of a section in it.
    static func isName(_ line: TypedLine) -> Bool {
        guard line.width - line.indent <= longest, line.beginsWithCapital,
            level(ofLone: line, blankLinesBefore: 0) == nil
        else { return false }
        return line.bytes.suffix(4).string.last?.isLetter == true
    }

    private static func level(ofChinese text: String) -> Int? {
        let rest = text.dropFirst().drop { $0.isNumber || "零〇两百千".contains($0) }
        guard rest.count < text.count - 1, let unit = rest.first, !text.hasSuffix("。") else { return nil }
        return "卷部".contains(unit) ? 1 : "章回話话".contains(unit) ? chapterLevel : nil
    }

    private static func isRoman(_ word: Substring) -> Bool {
        (1...8).contains(word.count) && word.allSatisfy("IVXLC".contains)
    }

    private static func folded(_ words: String) -> Set<String> {
        Set(words.split(separator: " ").map { String($0).folded })
    }
}
