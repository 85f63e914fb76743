import Support

/// Gives a large first letter, raised or dropped, back to its word.
enum Initials {
    /// Its height over that of the text.
    private static let smallestScale: Double = 1.5
    /// Capitals that are words in some language with this alphabet.
    private static let words: String = "AIOEYÀÉАВИКОСУЯ"

    static func join(in fragments: inout [Fragment]) {
        for index in fragments.indices.reversed() where fragments[index].glyphCount <= 2 {
            let initial = fragments[index]
            guard let letter = initial.text.last, letter.isUppercase, initial.text.count(where: \.isLetter) == 1
            else { continue }
            let beside = fragments.indices.filter { stands(fragments[$0].box, beside: initial.box) }
            guard let first = beside.min(by: { fragments[$0].box.top < fragments[$1].box.top }),
                let joint = joint(of: initial, letter: letter, and: fragments[first], on: fragments)
            else { continue }
            fragments[first].text = initial.text + joint + fragments[first].text
            fragments[first].glyphCount += initial.glyphCount
            // The lines that made room for it are not indented.
            for line in beside { fragments[line].box.left = initial.box.left }
            fragments.remove(at: index)
        }
    }

    private static func stands(_ text: Box, beside initial: Box) -> Bool {
        initial.height > text.height * smallestScale && text.bottom > initial.top
            && text.bottom < initial.bottom + text.height * 0.1 && text.left > initial.left
            && (-text.height..<text.height).contains(text.left - initial.right)
    }

    /// What comes between the two. Nil if the letter heads a list, or is a sign in a formula.
    private static func joint(of initial: Fragment, letter: Character, and line: Fragment, on page: [Fragment])
        -> String?
    {
        let rest = String(line.text.prefix(while: \.isLetter))
        let touches = line.box.left - initial.box.right < line.box.height * 0.15
        if touches && !rest.isEmpty { return "" }
        guard !rest.isEmpty, line.text.prefix(8).count(where: \.isLetter) >= 4 else { return nil }
        let isCapitalized = rest.first?.isUppercase == true && rest.contains(where: \.isLowercase)
        guard words.contains(letter) else {
            return isCapitalized || rest.first?.lowercased() == letter.lowercased() ? nil : ""
        }
        // `A long time` or `Along the`: the page may have either word again.
        let known = page.flatMap { $0.text.lowercased().split { !$0.isLetter } }.map(String.init)
        if isCapitalized { return " " }
        if known.contains((String(letter) + rest).lowercased()) { return "" }
        let isWord = known.count { $0 == rest.lowercased() } > 1 || commonWords.contains(rest.lowercased())
        return isWord && rest.count > 1 ? " " : ""
    }

    /// What often follows `A` or `I` at the start of a chapter.
    private static let commonWords: Set<String> = [
        "am", "was", "have", "had", "do", "did", "can", "could", "will", "would", "shall", "must", "know", "think",
        "remember", "never", "first", "went", "saw", "few", "little", "great", "good", "small", "large", "long", "man",
        "woman", "young", "new", "year", "week", "day", "very", "single", "number", "common",
    ]
}
