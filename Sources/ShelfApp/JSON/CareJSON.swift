import Exporting
import Maintenance
import Model
import Support

extension Snapshot {
    package var json: JSON { ["path": JSON(path.text), "files": JSON(fileCount)] }
}

extension RestoreResult {
    package var json: JSON { ["items": JSON(itemCount), "previous": JSON(previous?.text)] }
}

extension Checkup {
    package var json: JSON {
        let problems: [JSON] = findings.map {
            [
                "area": JSON($0.area.rawValue), "message": JSON($0.message), "remedy": JSON($0.remedy),
                "fixed": JSON($0.isFixed),
            ]
        }
        return ["healthy": JSON(faultCount == 0), "problems": .array(problems)]
    }
}

extension Statistics {
    package var json: JSON {
        func object(_ figures: [(name: String, value: Int)]) -> JSON {
            .object(figures.map { JSON.Member($0.name, JSON($0.value)) })
        }
        return object(counts).adding(["bytes": object(sizes), "folder": JSON(folder.text), "read": read.json])
    }
}

extension ExportReport {
    package var json: JSON {
        [
            "items": JSON(itemCount), "files": JSON(files.map(\.text)), "problems": problems.json,
            "notices": JSON(notices),
        ]
    }
}

extension ShownSetting {
    package var json: JSON { ["key": JSON(setting.rawValue), "value": JSON(value)] }
}

extension [ShownSetting] {
    package var json: JSON { ["settings": .object(map { JSON.Member($0.setting.rawValue, JSON($0.value)) })] }
}
