import Support
import TextTools

extension Item {
    /// What it has for a field that can be sorted by, as a person would write it.
    package func value(ofField name: String) -> String? {
        switch name {
        case "title": title
        case "author", "artist": credits.nonEmpty
        case "added": added?.day
        case "year": details["year"] ?? publicationDay.map { String($0.prefix(4)) }
        case "published": details["published"] ?? publicationDay ?? details["year"]
        case "pages": mainFile?.pageCount.map { String($0) } ?? details["pages"]
        case "finished": details["finished"] ?? details["date_read"]
        default: details[name]
        }
    }

    private var publicationDay: String? {
        if case .text(let day)? = details["published"].flatMap({ FieldType.storedKey(ofDetail: "published", $0) }) {
            return day
        }
        return video?.published?.day
    }
}
