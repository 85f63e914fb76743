// swift-tools-version: 6.0
import PackageDescription

func system(_ name: String, pkgConfig: String? = nil) -> Target {
    .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig)
}

func module(_ name: String, uses dependencies: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: dependencies)
}

let core: [Target.Dependency] = ["LibraryCore", "TextTools", "Support"]

// A module uses only modules that stand below it. docs/architecture.md says what each is for.
let package: Package = Package(
    name: "shelf",
    products: [.executable(name: "shelf", targets: ["shelf"])],
    targets: [
        .executableTarget(name: "shelf", dependencies: ["Commands", "Documents", "Support"]),
        module(
            "Commands",
            uses: [
                "Rooms", "Listening", "Reading", "Transfer", "Search", "Services", "Documents", "Formats", "Terminal",
            ] + core),
        module("Rooms", uses: ["CMosquitto", "Listening"] + core),
        module("Listening", uses: ["Playback", "Services", "Formats"] + core),
        module("Reading", uses: ["Search", "Documents"] + core),
        module("Transfer", uses: ["Search", "Services", "Documents", "Formats", "Database"] + core),
        module("Search", uses: ["Documents", "Database"] + core),
        module("Documents", uses: ["CPoppler", "TextTools", "Support"]),
        module("Services", uses: ["CCurl"] + core),
        module("Formats", uses: ["CExpat"] + core),
        module("Playback", uses: ["TextTools", "Support"]),
        module("Terminal", uses: ["CLinux", "CReadline", "TextTools", "Support"]),
        module("LibraryCore", uses: ["Database", "TextTools", "Support"]),
        module("Database", uses: ["CSQLite", "Support"]),
        module("TextTools", uses: ["CICU", "Support"]),
        module("Support", uses: ["CLinux", "CNettle", "CYajl"]),
        system("CCurl"),
        system("CExpat"),
        system("CICU"),
        system("CLinux"),
        system("CMosquitto"),
        system("CNettle"),
        system("CPoppler", pkgConfig: Context.packageDirectory + "/Sources/System/CPoppler/headers.pc"),
        system("CReadline"),
        system("CSQLite"),
        system("CYajl"),

        .target(name: "TestSupport", dependencies: ["Support"], path: "Tests/TestSupport"),
        .testTarget(name: "CareTests", dependencies: ["LibraryCore", "Database", "TestSupport"]),
        .testTarget(name: "CommandTests", dependencies: ["Commands", "TestSupport"]),
        .testTarget(name: "LibraryCoreTests", dependencies: ["LibraryCore", "Database", "TestSupport"]),
        .testTarget(name: "RoomTests", dependencies: ["Rooms", "TestSupport"]),
        .testTarget(name: "SearchTests", dependencies: ["Search", "Transfer", "TestSupport"]),
        .testTarget(name: "ServicesTests", dependencies: ["Services", "TestSupport"]),
        .testTarget(name: "ListeningTests", dependencies: ["Listening", "TestSupport"]),
        .testTarget(name: "DocumentsTests", dependencies: ["Documents", "TestSupport"]),
        .testTarget(name: "FormatsTests", dependencies: ["Formats", "TestSupport"]),
        .testTarget(name: "TextToolsTests", dependencies: ["TextTools", "TestSupport"]),
    ]
)

// Only `make fuzz` builds this, because it takes its `main` from libFuzzer.
if Context.environment["SHELF_FUZZ"] != nil {
    package.targets.append(.executableTarget(name: "Fuzz", dependencies: ["Commands"], path: "Tests/Fuzz"))
}
