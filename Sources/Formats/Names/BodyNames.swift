import TextTools

/// The names of firms and institutions, which may hold an `and`.
enum BodyNames {
    /// In words.
    static let longest: Int = 8

    private static let heads: Set<String> = [
        "department", "dept", "ministry", "office", "bureau", "institute", "centre", "center", "committee", "council",
        "commission", "society", "association", "academy", "agency", "board", "school", "college", "faculty", "museum",
    ]
    private static let endings: Set<String> = [
        "press", "organization", "organisation", "administration", "foundation", "service", "publishing", "publishers",
        "books", "inc", "ltd", "llc", "gmbh", "university", "trust", "limited", "incorporated",
    ]
    private static let titles: Set<String> = ["dr", "prof", "professor", "mr", "mrs", "ms", "sir", "dame"]
    private static let partners: Set<String> = [
        "sons", "son", "daughters", "daughter", "co", "company", "associates", "partners", "brothers", "bros", "cie",
        "söhne", "fils",
    ]

    /// Whether a word, in lower case, is typical of such a name.
    static func isMark(_ word: String) -> Bool { heads.contains(word) || endings.contains(word) }

    /// Whether a conjunction between these words is inside one name.
    static func spans(before: [String], after: ArraySlice<String>) -> Bool {
        guard before.count <= longest, before.last?.last != "," else { return false }
        let left = before.map(plain)
        let right = after.map(plain)
        if beginsWithPartner(after, afterOneWord: left.count == 1) { return true }
        // `Salt and Tin Society`
        if left.count == 1, right.first != "the", right.contains(where: isMark) { return true }
        // `Department of Salt and Tin`
        return zip(left, left.dropFirst()).contains { heads.contains($0) && ["of", "for", "on"].contains($1) }
            && right.first != "the" && !right.contains(where: heads.contains) && !beginsWithPerson(after)
    }

    /// The end of `Vell & Sons` or `Vell & Co. Boston`, but not `Sons of Ulverby` or the person `Son Tarn`.
    private static func beginsWithPartner(_ words: ArraySlice<String>, afterOneWord: Bool) -> Bool {
        guard let first = words.first, partners.contains(plain(first)) else { return false }
        let rest: [String] = words.dropFirst().map(plain)
        guard let next = rest.first, first.last?.isLetter == true, !afterOneWord else { return true }
        if ["son", "co"].contains(plain(first)) {
            return rest.contains { endings.contains($0) || partners.contains($0) }
        }
        return !["of", "in", "for"].contains(next)
    }

    /// `Ana Vell`, `A. Vell`, `Dr Vell` or `Vell, Ana`. A lone given name is no one: `College of Ana and Bo`.
    private static func beginsWithPerson(_ words: ArraySlice<String>) -> Bool {
        guard let first = words.first, let second = words.dropFirst().first else { return false }
        let isInitial: (String) -> Bool = { $0.count == 2 && $0.first?.isUppercase == true && $0.last == "." }
        if first.last == "," {
            // In `Salt and Tin, Ana Vell` the person comes after the comma.
            return words.count == 2 && (GivenNames.begin(second) || isInitial(second))
        }
        return GivenNames.begin(first) || titles.contains(plain(first)) || isInitial(first) || isInitial(second)
    }

    private static func plain(_ word: String) -> String { word.lowercased().filter(\.isLetter) }
}
