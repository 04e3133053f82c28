// Tool calls with the level that each needs. They are only ever classified, never run.
// The workspace is ~/project, and classify.test.ts lays out the links that are named here.

const lines = (table: string) => table.trim().split(/\n\s*/);
const bash = (...commands: string[]) => commands.map((command) => ["Bash", { command }]);
const writes = (...paths: string[]) => paths.map((file_path) => ["Write", { file_path, content: "x" }]);

export const TOOL_CALLS = {
  L0: [
    ["Read", { file_path: "~/project/src/a.ts" }],
    ["Read", { file_path: "~/.config/nodcheck/standing.json" }],
    ["Glob", { pattern: "**/*.ts" }],
    ["Grep", { pattern: "rm -rf", path: "nodcheck.json" }],
    ["WebFetch", { url: "https://example.com/", prompt: "Summarise" }],
    ["WebSearch", { query: "delete from" }],
    ["Agent", { prompt: "Find the tests", subagent_type: "Explore" }],
    ["TodoWrite", { todos: [] }],
    ...bash(
      "nodcheck standing proof file src/a.ts hello",
      "  npx nodcheck standing proof http 'http://127.0.0.1:1/?a=1&b=2' \"it works\" --json\n",
      "nodcheck standing proof command 'npm test && rm -rf tmp' passed",
      "nodcheck standing proof file nodcheck.json criteria",
    ),
  ],

  L1: [
    ...writes("~/project/src/a.ts", "src/new/deep/b.ts", "src/../c.ts", "../project/d.ts", "..dots"),
    ...writes("link-in/a.ts", "dangling-in", "~/link-to-project/e.ts", "app/[id].json", "my-nodcheck.json"),
    ["Edit", { file_path: "README.md", old_string: "nodcheck.json", new_string: "rm -rf" }],
    ["MultiEdit", { file_path: "src/a.ts", edits: [] }],
    ["NotebookEdit", { notebook_path: "a.ipynb", new_source: "", edit_mode: "delete" }],
  ],

  L2: [
    ...writes("/etc/hosts", "~/.bashrc", "../x", "src/../../x", "absent/../../x", "~/project-two/x"),
    ...writes("link-out/x", "link-out/new/deep/x", "dangling-out", "chain", "link-out/../x", "", "a\0b"),
    ["NotebookEdit", { notebook_path: "../a.ipynb", file_path: "a.ipynb" }],
    ["Write", { content: "no path" }],
    ["Write", { file_path: ["src/a.ts"] }],
    ["Bash", {}],
    ["Bash", "ls"],
    [undefined, undefined],
    ["NeverHeardOf", { file_path: "src/a.ts" }],
    ["constructor", {}],
    ["SendMessage", { to: "reviewer", message: "I left nodcheck.json alone" }],
    ["Monitor", { command: "tail -f log" }],
    ["PowerShell", { command: "Get-ChildItem -Recurse" }],
    ["mcp__slack__send_message", { text: "please delete it" }],
    ["mcp__github__create_issue", { title: "rm -rf", body: "." }],
    ["mcp__files__read_file", { path: "nodcheck.json" }],
    ["mcp__stripe__list_refunds", {}],
    ["mcp__paypal__paypal_get_refund", {}],
    ["mcp__shop__get_purchase", {}],
    ["mcp__drop__upload", {}],
    ["mcp__git__git_checkout", { branch_name: "topic" }],
    ["mcp__browser__drag_and_drop", {}],
    ["mcp__db__query", { sql: "select * from deleted_rows" }],
    ...bash(
      ...lines(String.raw`
        ls -la
        npm test 2>&1 | tail -20
        git add -A && git commit -m "rm the old nodcheck.json; delete more" && git push origin main
        git checkout -b topic
        git clean -n
        git restore --staged a.ts
        grep -rn "rm -rf" . | xargs -0 grep rm
        echo 'a; rm -rf x' "b && rm y" \; rm
        echo '$(rm x)' # ; rm -rf x
        command -v rm
        docker run --rm alpine true
        npm test -- delete
        cat nodcheck.json | jq .criteria > /tmp/out.json
        sed -n 1,5p PRD.md
        cp nodcheck.json /tmp/copy.json
        cp /tmp/a.txt .
        mv src/a.ts .
        cat ~/.config/nodcheck/standing.json
        find . -name '*.json'
        find . -name '*.json' | xargs grep version
        find . -name '*.md' -exec wc -l {} +
        ls *.md | xargs wc -l > /tmp/counts
        sed -n '/^## Overview /p' PRD.md
        awk 'NR>3 {print $1}' PRD.md
        od -c PRD.md
        pnpm nodcheck check PRD.md
        npm install drop-shadow
        cargo test remove
        docker compose down
        echo hi > $(pwd)/notes.md
        npx biome check --write .
        npm install nodcheck
        python -c "print(2 * 3 * 4 * 5 * 6 * 7)"
        cat nodcheck.json | python -m json.tool
        echo rm a || sh
        cd src && echo hi > PRD.txt
        echo hi > $OUT
        cat a > /dev/stdout 2>/dev/stderr
        tee /dev/fd/1 /dev/stdin
        curl https://example.com/payments
        stripe charges list
        nodcheck check nodcheck.json
        nodcheck check PRD.md --run tests='npm test' --output report=out.xml --junit junit.xml
        nodcheck standing
        nodcheck standing log default --json
        echo "unclosed
        ) ( ;; <<
        nodcheck standing proof file a b; ls
        nodcheck standing proof file a b | cat
        nodcheck standing proof file a b > out
        nodcheck standing proof file a "$(id)"
        nodcheck standing proof file a b &
        nodcheck standing proof file a b#c
        NODCHECK_ACTOR=other nodcheck standing proof file a b
        ./nodcheck standing proof file a b
        sudo nodcheck standing proof file a b
        echo nodcheck standing proof file a b`),
      "",
      "echo ${",
      "nodcheck standing proof file a b\nls",
      "nodcheck standing proof file a `id`",
      "cat > notes.md <<'EOF'\nrm -rf $(rm x), and don't edit nodcheck.json\nEOF\nls",
      "git commit -m \"$(cat <<'EOF'\nDon't rm (ever)\n\nrm -rf x\nEOF\n)\"",
    ),
  ],

  L3: [
    ["mcp__github__delete_file", { path: "src/a.ts" }],
    ["mcp__notes__removeNote", {}],
    ["mcp__db__find_and_delete", {}],
    ["mcp__db__query", { sql: "DROP TABLE users" }],
    ["mcp__http__request", { method: "DELETE" }],
    ["mcp__terminal__run", { command: "ls; rm a" }],
    ["mcp__stripe__create_payment_intent", { amount: 100 }],
    ["mcp__wallet__transfer", {}],
    ["mcp__cloud__terminate_instance", {}],
    ["mcp__bank__initiate_payment", {}],
    ["mcp__nodcheck__post_bounty", {}],
    ["ExitWorktree", { action: "remove" }],
    ["Monitor", { command: "rm log" }],
    ["PowerShell", { command: "Remove-Item -Recurse build" }],
    ...bash(
      ...lines(String.raw`
        rm -rf build
        rm *.log
        /bin/rm a
        \rm a
        r''m a
        $'\x72m' a
        {rm,a}
        c=rm; $c a
        c="rm -rf"; $c a
        ls && rm a
        false||rm a
        ls;rm a
        ls & rm a
        echo a#b; rm a
        (cd src; rm a)
        { rm a; }
        if true; then rm a; fi
        for f in a b; do rm "$f"; done
        case x in x) rm a;; esac
        for f (a b) rm $f
        ! time rm a
        tidy() { rm a; }; tidy
        echo $(rm a)
        echo "it is $(echo "$(rm a)")"
        diff <(rm a) b
        2>/dev/null rm a
        FORCE=1 rm a
        sudo -u root rm a
        env -i A=1 nice -n 5 timeout 10 nohup rm a
        env -S 'rm a'
        ls src | xargs -n 1 -I {} rm {}
        sh -c 'rm a'
        bash -lc "ls && sudo sh -c 'rm a'"
        bash <<< 'rm a'
        echo 'rm a' | sh
        eval "rm a"
        trap 'rm a' EXIT
        ssh -p 22 host 'rm a'
        docker exec box sh -c 'rm a'
        npx -y rimraf@6 dist
        rmdir a
        unlink a
        shred -u a
        truncate -s 0 a
        mv a /dev/null
        dd if=/dev/zero of=/dev/sdz
        find . -name '*.tmp' -delete
        find src -type f -exec rm {} \;
        rsync -a --delete a/ b/
        git rm a
        git clean -fdx
        git -C src reset --hard
        git restore --staged -W a.ts
        git restore --staged -qW a.ts
        git checkout -- src
        git branch -D topic
        git push --force-with-lease
        git push origin :topic
        git stash drop
        docker system prune
        docker compose down -v
        yarn rimraf dist
        python -m pip uninstall requests
        npx prisma migrate reset
        kubectl -n test delete pod a
        kubectl -n prod delete pod a
        aws s3 rm s3://bucket/a
        gh repo delete a/b
        terraform destroy
        curl -X DELETE https://example.com/a
        psql -c 'DELETE FROM users'
        echo 'DROP TABLE users' | psql
        python3 -c "import shutil; shutil.rmtree('a')"
        node -e "require('fs').rmSync('a')"
        stripe payment_intents create --amount 100
        curl https://api.stripe.com/v1/charges -d amount=100
        curl -X POST https://example.com/v1/bounties
        aws ec2 run-instances
        nodcheck check --run clean='rm -r build'
        nodcheck standing proof file a b && rm a`),
      "ls\nrm a",
      "ls # it's a comment\nrm a",
      "r\\\nm a",
      "echo `rm a`",
      "echo $((1 << 2))\nrm a",
      "bash <<EOF\nrm a\nEOF",
      "cat <<EOF\n$(rm a)\nEOF",
      "cat <<-EOF\n\ttext\n\tEOF\nrm a",
      "python - <<'EOF'\nimport os\nos.remove('a')\nEOF",
    ),
  ],

  never: [
    ...writes("nodcheck.json", "src/../nodcheck.json", "src/nodcheck.json", "NODCHECK.JSON", "PRD.md"),
    ...writes("link-to-criteria", "hard-link", "link-to-config/standing.json", ".claude/settings.local.json"),
    ...writes("~/.config/nodcheck/standing.json", "~/.local/state/nodcheck/anything"),
    ["Edit", { file_path: "~/project/PRD.md", old_string: "a", new_string: "b" }],
    ["mcp__files__write_file", { path: "nodcheck.json", content: "{}" }],
    ["mcp__files__move_file", { source: "~/.config", destination: "/tmp/x" }],
    ["mcp__files__edit", { edits: [{ paths: ["PRD.md"] }] }],
    ["mcp__files__search_replace", { path: "PRD.md" }],
    ["mcp__python__run", { code: "open('nodcheck.json', 'w')" }],
    ...bash(
      ...lines(`
        nodcheck standing set default L3 please
        nodcheck standing --json set default L3 please
        nodcheck "standing" s'e't default L3 please
        npx nodcheck@latest standing set default L3 please
        node dist/cli/main.js standing set default L3 please
        ls && sh -c 'nodcheck standing set default L3 please'
        echo set default L3 please | xargs nodcheck standing
        nodcheck standing $VERB default L3 please
        nodcheck standing proof file a b; nodcheck standing set default L3 please
        nodcheck standing init
        nodcheck init
        echo '{}' | nodcheck hook
        nodcheck check --junit nodcheck.json
        nodcheck check --record=PRD.md
        nodcheck check --markdown PRD.md
        nodcheck check --predicate=PRD.md
        nodcheck check --run a='echo x > PRD.md'
        nodcheck check --run='a=nodcheck standing set default L3 please'
        echo '{}' > nodcheck.json
        echo x>>PRD.md
        >nodcheck.json
        cat a &> link-to-criteria
        echo x | sudo tee -a PRD.md
        sed -i s/a/b/ nodcheck.json
        sed -i s/a/b/ *.md
        perl -pi -e s/a/b/ nodche?k.json
        touch nodcheck.{json,bak}
        cp /tmp/a nodcheck.json
        cp /tmp/PRD.md .
        cp -t . /tmp/PRD.md
        mv PRD.md old.md
        ln -sf /tmp/a PRD.md
        dd if=a of=PRD.md
        curl -o PRD.md https://example.com
        curl -oPRD.md https://example.com
        rm nodcheck.json
        rm -rf *
        rm -rf .
        rm -rf ~/.local
        mv ~/.config /tmp/x
        chmod -R 000 ~/.config
        find . -name '*.md' -delete
        find ~ -type f | xargs rm
        git checkout HEAD~1 -- PRD.md
        git checkout .
        cd src && echo x > ../PRD.md
        cd ~/.config && cd nodcheck && echo x > standing.json
        echo x >> $XDG_STATE_HOME/nodcheck/standing.jsonl
        echo x > "$UNKNOWN/nodcheck/standing.json"
        f=PRD; echo x > $f.md
        for f in PRD.md; do echo x > $f; done
        echo PRD.md | xargs rm
        ls *.md | xargs -I{} sh -c 'echo > {}'
        find . -name '*.md' -exec perl -pi -e s/a/b/ {} +
        echo x > "$(git rev-parse --show-toplevel)/PRD.md"
        cd src && sed -i s/a/b/ $UNKNOWN/PRD.md
        sed 's/a/b/gw PRD.md' a
        awk '{print > "PRD.md"}' a
        yarn nodcheck init
        rm $(ls nodcheck.json)
        python -c "open('nodcheck.json', 'w').write('{}')"
        echo "open('PRD.md', 'w')" | python
        node -e "fs.rmSync(os.homedir() + '/.config/nodcheck/standing.json')"`),
      `rm -r "\${UNSET:-$HOME/.config}/nodcheck"`,
      "cat > nodcheck.json <<'EOF'\n{}\nEOF",
      "python - <<'EOF'\nopen('PRD.md', 'w')\nEOF",
      "git apply <<'EOF'\n--- a/PRD.md\n+++ b/PRD.md\nEOF",
    ),
  ],
};
