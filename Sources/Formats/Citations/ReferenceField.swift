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
