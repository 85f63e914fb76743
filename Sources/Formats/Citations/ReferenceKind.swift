/// What a work is. Its name is the detail `type`, which a book goes without.
enum ReferenceKind: String, CaseIterable {
    case book, article, chapter, paper, thesis, report, webpage, manuscript, software, dataset, patent, document

    /// Whether it is a part of a volume that has editors and an ISBN of its own.
    var isPart: Bool { self == .chapter || self == .paper }

    /// The first is written.
    var bibTeXTypes: [String] {
        switch self {
        case .book:
            [
                "book", "mvbook", "booklet", "collection", "mvcollection", "proceedings", "mvproceedings", "reference",
                "mvreference", "manual",
            ]
        case .article: ["article", "review", "suppperiodical"]
        case .chapter: ["incollection", "inbook", "bookinbook", "inreference", "suppbook", "suppcollection"]
        case .paper: ["inproceedings", "conference"]
        case .thesis: ["phdthesis", "mastersthesis", "thesis"]
        case .report: ["techreport", "report"]
        case .webpage: ["online", "electronic", "www", "webpage"]
        case .manuscript: ["unpublished"]
        case .software, .dataset, .patent: [rawValue]
        case .document: ["misc"]
        }
    }

    /// The first is written.
    var cslTypes: [String] {
        switch self {
        case .article: ["article-journal", "article-magazine", "article-newspaper", "review", "review-book"]
        case .chapter: ["chapter", "entry", "entry-encyclopedia", "entry-dictionary"]
        case .paper: ["paper-conference"]
        case .webpage: ["webpage", "post", "post-weblog"]
        case .document: ["document", "article"]
        case .book, .thesis, .report, .manuscript, .software, .dataset, .patent: [rawValue]
        }
    }

    /// The detail for a type that a file gives. One that Shelf does not know stays as it is.
    static func detail(for type: String, among types: (ReferenceKind) -> [String]) -> String? {
        let kind: ReferenceKind? = allCases.first { types($0).contains(type) }
        return kind == .book ? nil : kind?.rawValue ?? type
    }
}
