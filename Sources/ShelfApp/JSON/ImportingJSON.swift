import Model
import Search
import Support

extension ImportResult {
    package var json: JSON {
        [
            "added": JSON(summary.addedCount), "updated": JSON(summary.updated), "unchanged": JSON(summary.unchanged),
            "problems": problems.json, "indexed": JSON(indexedPageCount), "removed_before": JSON(summary.removedBefore),
            "left_removed": JSON(summary.leftRemoved), "merged": JSON(summary.mergedCount),
            "joined": JSON(summary.joinedCount), "notes": JSON(summary.notes.addedCount),
            "passed_over": .object(passedOver.map { JSON.Member($0.fileExtension, JSON($0.count)) }),
            "notices": JSON(notices), "scans": .array(scans.map { JSON($0.id) }),
        ]
    }
}

extension FetchResult {
    package var json: JSON {
        items.json.adding([
            "problems": problems.json, "interrupted": JSON(wasInterrupted), "songs": .array(songs.map(\.json)),
        ])
    }
}

extension FetchedSong {
    fileprivate var json: JSON {
        [
            "id": JSON(song.id), "state": JSON(state.rawValue), "timed": JSON(isTimed),
            "remembered": JSON(isRemembered), "reason": JSON(reason),
        ]
    }
}

extension IndexResult {
    package var json: JSON {
        [
            "books": JSON(bookCount), "pages": JSON(pageCount), "problems": problems.json,
            "outdated": JSON(outdatedCount),
        ]
    }
}

extension [Problem] {
    var json: JSON { .array(map { ["source": JSON($0.source), "line": JSON($0.line), "message": JSON($0.message)] }) }
}

extension RecognitionReport {
    package var json: JSON {
        let books: [JSON] = outcomes.map {
            [
                "id": JSON($0.book.id), "title": JSON($0.book.title), "languages": JSON($0.languages),
                "pages": JSON($0.pageCount), "blank": JSON($0.blankCount), "left": JSON($0.leftCount),
            ]
        }
        return [
            "pages": JSON(pageCount), "blank": JSON(blankCount), "left": JSON(leftCount), "books": .array(books),
            "problems": problems.json,
        ]
    }
}
