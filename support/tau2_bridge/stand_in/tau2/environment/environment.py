"""The environment, which holds the two toolkits."""


class Environment:
    def __init__(self, domain_name, policy, tools, user_tools):
        self.policy, self.tools, self.user_tools = policy, tools, user_tools
        self.sync_tools()

    def get_policy(self):
        return self.policy

    def sync_tools(self):
        pass

    def make_tool_call(self, tool_name, requestor, **arguments):
        return getattr(self.user_tools if requestor == "user" else self.tools, tool_name)(**arguments)

    def set_state(self, data, actions, history):
        if data.agent_data is not None:
            self.tools.update_db(data.agent_data)
            self.user_tools.db = self.tools.db
        self.sync_tools()
