// Does to a program what a user of Windows, or another of their programs, would. See main() for the commands.

#include <windows.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tlhelp32.h>

enum { MOST_PROCESSES = 64, MOST_CHARACTERS = 16000, MOST_TRIES = 600, CLOSING_MILLISECONDS = 60000 };

static void require(BOOL holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s failed with error %lu\n", what, GetLastError());
        exit(99);
    }
}

static HANDLE open_process(DWORD id) {
    HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, id);
    require(process != NULL, "OpenProcess");
    return process;
}

static void join_console_of(DWORD id) {
    FreeConsole();
    // A process that has only just started has no console yet.
    for (int tries = 1; !AttachConsole(id); tries++) {
        require(tries < MOST_TRIES, "AttachConsole");
        Sleep(100);
    }
}

// As Explorer does: in a console of its own. Prints the process's id, and gives its exit code.
static int start(char *command) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION started;
    BOOL runs = CreateProcessA(NULL, command, NULL, NULL, FALSE, CREATE_NO_WINDOW, NULL, NULL, &startup, &started);
    require(runs, "CreateProcess");
    printf("%lu\n", started.dwProcessId);
    fflush(stdout);
    WaitForSingleObject(started.hProcess, INFINITE);
    DWORD code;
    require(GetExitCodeProcess(started.hProcess, &code), "GetExitCodeProcess");
    return (int)code;
}

static int press_ctrl_c(DWORD id) {
    join_console_of(id);
    SetConsoleCtrlHandler(NULL, TRUE);
    HANDLE keyboard = CreateFileA("CONIN$", GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    KEY_EVENT_RECORD key = {
        .bKeyDown = TRUE,
        .wRepeatCount = 1,
        .wVirtualKeyCode = 'C',
        .uChar.AsciiChar = 3,
        .dwControlKeyState = LEFT_CTRL_PRESSED,
    };
    INPUT_RECORD input = {.EventType = KEY_EVENT, .Event.KeyEvent = key};
    DWORD written;
    require(WriteConsoleInputA(keyboard, &input, 1, &written), "WriteConsoleInput");
    return 0;
}

// As Windows does: it runs the handlers of each process of the console on a new thread, and then ends the process.
static int close_console(DWORD id) {
    DWORD members[MOST_PROCESSES];
    join_console_of(id);
    DWORD count = GetConsoleProcessList(members, MOST_PROCESSES);
    require(count > 0 && count <= MOST_PROCESSES, "GetConsoleProcessList");
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    require(handlers != NULL, "GetProcAddress");
    for (DWORD at = 0; at < count; at++) {
        if (members[at] == GetCurrentProcessId()) continue;
        HANDLE process = open_process(members[at]);
        HANDLE thread = CreateRemoteThread(process, NULL, 0, handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
        require(thread != NULL, "CreateRemoteThread");
        WaitForSingleObject(thread, CLOSING_MILLISECONDS);
        TerminateProcess(process, 98);
    }
    return 0;
}

static int print_console(DWORD id) {
    static char text[MOST_CHARACTERS];
    DWORD length;
    join_console_of(id);
    HANDLE screen = CreateFileA("CONOUT$", GENERIC_READ, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    require(ReadConsoleOutputCharacterA(screen, text, sizeof text, (COORD){0, 0}, &length), "ReadConsoleOutput");
    fwrite(text, 1, length, stdout);
    return 0;
}

// Prints for each child that solves whether its priority is low, and whether it is in a job.
static int print_children(DWORD id) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    for (BOOL more = Process32First(all, &entry); more; more = Process32Next(all, &entry)) {
        if (entry.th32ParentProcessID != id || strcmp(entry.szExeFile, "tarstuff.exe") != 0) continue;
        HANDLE child = OpenProcess(PROCESS_QUERY_INFORMATION, FALSE, entry.th32ProcessID);
        BOOL is_in_job;
        // It may have ended since it was listed.
        if (child == NULL || !IsProcessInJob(child, NULL, &is_in_job)) continue;
        BOOL is_low = GetPriorityClass(child) == BELOW_NORMAL_PRIORITY_CLASS;
        printf("%s %s\n", is_low ? "low" : "normal", is_in_job ? "job" : "free");
    }
    return 0;
}

// As a spreadsheet does: others may only read it, until standard input ends.
static int hold_open(const char *path) {
    HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    require(file != INVALID_HANDLE_VALUE, "CreateFile");
    puts("held");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}

// Stands in for a browser.
static int note_address(const char *url) {
    FILE *notes = fopen("C:\\browsed.txt", "w");
    require(notes != NULL, "fopen");
    fprintf(notes, "%s\n", url);
    return fclose(notes);
}

int main(int count, char **words) {
    require(count == 3, "reading a command and its argument");
    const char *command = words[1];
    DWORD id = strtoul(words[2], NULL, 10);
    if (strcmp(command, "start") == 0) return start(words[2]);
    if (strcmp(command, "ctrl-c") == 0) return press_ctrl_c(id);
    if (strcmp(command, "close") == 0) return close_console(id);
    if (strcmp(command, "kill") == 0) return !TerminateProcess(open_process(id), 97);
    if (strcmp(command, "console") == 0) return print_console(id);
    if (strcmp(command, "children") == 0) return print_children(id);
    if (strcmp(command, "hold") == 0) return hold_open(words[2]);
    if (strcmp(command, "browse") == 0) return note_address(words[2]);
    require(FALSE, "finding the command");
}
