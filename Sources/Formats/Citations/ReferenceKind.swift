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

/// A detail that both formats have a plain field for.
struct ReferenceField {
    let detail: String
    /// The first is written, and the first that an entry has is read.
    let bibTeX: [String]
    let csl: String

    private init(_ detail: String, _ bibTeX: [String], _ csl: String) {
        self.detail = detail
        self.bibTeX = bibTeX
        self.csl = csl
    }

    static let all: [ReferenceField] = [
        ReferenceField("edition", ["edition"], "edition"),
        ReferenceField("series", ["series"], "collection-title"),
        ReferenceField("volume", ["volume"], "volume"),
        ReferenceField("chapter", ["chapter"], "chapter-number"),
        ReferenceField("page_range", ["pages"], "page"),
        ReferenceField("pages", ["pagetotal", "numpages"], "number-of-pages"),
        ReferenceField("subtype", ["type"], "genre"),
        ReferenceField("publisher", ["publisher", "school", "institution", "organization"], "publisher"),
        ReferenceField("place", ["address", "location"], "publisher-place"),
        ReferenceField("isbn", ["isbn"], "ISBN"),
        ReferenceField("issn", ["issn"], "ISSN"),
        ReferenceField("doi", ["doi"], "DOI"),
        ReferenceField("url", ["url"], "URL"),
        ReferenceField("language", ["language", "langid"], "language"),
        ReferenceField("note", ["note"], "note"),
        ReferenceField("notes", ["annote", "annotation", "comment"], "annote"),
        ReferenceField("description", ["abstract"], "abstract"),
    ]

    /// Details that are the same whatever a file calls them.
    static let otherNames: [String: String] = [
        "shorttitle": "short_title", "title-short": "short_title", "shortjournal": "short_journal",
        "container-title-short": "short_journal", "journalabbreviation": "short_journal", "urldate": "accessed",
        "eventtitle": "event", "event-title": "event",
    ]
}
