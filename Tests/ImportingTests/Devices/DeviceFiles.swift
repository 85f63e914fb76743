import Glibc
import Support
import TestSupport

enum Passage {
    static let tide: String = "The tide came over the causeway an hour before the almanac said it would."
    static let boats: String = "Nobody in the village would lend a boat to a man who whistled on the quay."
    static let salt: String = "We raked the salt into heaps and covered them with sailcloth against the rain."
}

/// One record of `My Clippings.txt`.
func clipping(
    _ text: String, at location: String = "52-54", kind: String = "Highlight", in book: String = "Low Water (Ana Vell)",
    time: String = "9:04:06"
) -> String {
    let place: String = location.hasPrefix("page") ? location : "Location \(location)"
    return
        "\(book)\r\n- Your \(kind) on \(place) | Added on Monday, June 5, 2023 \(time) PM\r\n\r\n\(text)\r\n==========\r\n"
}

/// One of a sidecar's `annotations`. Without words it is a bookmark.
func mark(
    _ text: String?, chapter: Int = 1, paragraph: Int = 1, made: String = "2023-06-05 21:04:06", _ more: String = ""
)
    -> String
{
    let start: String = "/body/DocFragment[\(chapter)]/body/p[\(paragraph)]/text()"
    let words: String? = text.map {
        #"["drawer"] = "lighten", ["text"] = "\#($0)", ["pos0"] = "\#(start).0", ["pos1"] = "\#(start).\#($0.count)","#
    }
    return #"{ ["datetime"] = "\#(made)", ["page"] = "\#(start).0", \#(words ?? "") \#(more) },"#
}

func sidecar(_ marks: [String], title: String = "Low Water", author: String = "Ana Vell", _ more: String = "") -> String
{
    """
    -- we can read Lua syntax here!
    return {
        ["annotations"] = {
    \(marks.joined(separator: "\n"))
        },
        ["doc_pages"] = 100,
        ["doc_props"] = { ["title"] = "\(title)", ["authors"] = "\(author)" },
        \(more)
    }
    """
}

/// Three chapters of several pages, each beginning with one of the passages and saying `high water` once.
func lowWater(_ title: String = "Low Water", by author: String = "Ana Vell") -> TestEPUB {
    let chapters: [String] = [Passage.tide, Passage.boats, Passage.salt].enumerated().map { number, passage in
        let filler: [String] = (1...60).map {
            "<p>Entry \($0) of log \(number) has the wind, the depth and the catch, as it has on any day.</p>"
        }
        return "<h1>Chapter \(number + 1)</h1><p>\(passage)</p><p>It was high water.</p>" + filler.joined()
    }
    return TestEPUB(title, by: author.isEmpty ? [] : [author], chapters: chapters)
}

extension ShelfProgram {
    @discardableResult
    func bring(_ name: String, _ text: String, _ flags: String...) throws -> JSON {
        try json(["import", scratch.write(name, text).text] + flags)
    }

    @discardableResult
    func bring(clippings: String...) throws -> JSON { try bring("My Clippings.txt", clippings.joined()) }

    @discardableResult
    func bring(_ book: TestEPUB, as name: String = "books/low.epub") throws -> JSON {
        try json("import", scratch.write(name, bytes: book.bytes).text)
    }

    func notes(_ query: String...) throws -> [JSON] { try json(["notes"] + query)["notes"].list }

    func noteTexts(_ key: String) throws -> [String] { try notes().map { $0[key].string ?? "-" } }

    /// Runs a command on the rows that `notes` lists.
    func onNotes(_ command: String...) throws {
        try json("notes")
        try json(command)
    }
}

extension Path {
    func touch(secondsFromNow: Int) {
        let time: timeval = timeval(tv_sec: Timestamp.now.seconds + secondsFromNow, tv_usec: 0)
        _ = withCString { utimes($0, [time, time]) }
    }
}
